/** Past these a file is refused at once. The manual's page on importing lists them. */
export const limits = {
  /** Of a file, and of what it unpacks to. JavaScript strings end at 512 MiB. */
  bytes: 500_000_000,
  /** Of the XML in a workbook, which is held in memory as a whole. */
  workbookBytes: 400_000_000,
  /** Counted in each row up to its last value. */
  workbookCells: 50_000_000,
  sheets: 1000,
  nodes: 10_000_000,
  edges: 50_000_000,
  columns: 20_000,
  /** Characters in a line of a table, or of another format that has one entry a line. */
  lineLength: 10_000_000,
  /** Nodes × attributes. */
  attributeCells: 200_000_000,
  /** Levels of XML elements, GML lists or JSON values. */
  nesting: 200,
} as const;
