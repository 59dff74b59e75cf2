/** The document model. Sections write these blocks, and the typesetter alone knows how they look. */

/** Typst's notation for mathematics. Only the tags `prose` and `formula` make it, so it is never users' text. */
export interface Maths {
  readonly maths: string;
}

export type Text = string | Maths | { readonly strong: Text } | readonly Text[];

export interface Column {
  readonly title: string;
  /** Numbers stand to the right. */
  readonly numeric?: boolean;
}

export interface KeyFigure {
  readonly value: string;
  readonly label: string;
}

export interface Picture {
  readonly svg: string;
  /** Its share of the text's width. */
  readonly width: number;
}

export interface Figure {
  readonly kind: 'figure';
  readonly pictures: readonly Picture[];
  readonly caption: string;
  /** Page one shows it, so its section does only if there was little room there. */
  readonly onPageOne?: boolean;
}

export interface Table {
  readonly kind: 'table';
  readonly caption: Text;
  readonly columns: readonly Column[];
  readonly rows: readonly (readonly Text[])[];
  /** If it is long and narrow, it may stand in two halves, side by side. */
  readonly foldable?: boolean;
}

export type Entry = readonly [term: string, text: Text];

export type Block =
  | { readonly kind: 'heading'; readonly text: string }
  /** The sentence that page one is about. */
  | { readonly kind: 'lead'; readonly text: Text }
  | { readonly kind: 'paragraph'; readonly text: Text }
  | { readonly kind: 'references'; readonly items: readonly Text[] }
  | { readonly kind: 'notice'; readonly label: string; readonly text: Text }
  | { readonly kind: 'key-figures'; readonly figures: readonly KeyFigure[] }
  /** Short answers beside their questions. */
  | { readonly kind: 'answers'; readonly entries: readonly Entry[] }
  | { readonly kind: 'facts'; readonly entries: readonly Entry[] }
  | { readonly kind: 'formula'; readonly formula: Maths }
  | { readonly kind: 'command'; readonly text: string }
  | Figure
  | Table;

export interface Chapter {
  readonly title: string;
  /** Words beside the title that warn of its content: "Stale". */
  readonly marks?: readonly string[];
  readonly blocks: readonly Block[];
}

export interface ReportDocument {
  readonly title: string;
  readonly subtitle: string;
  readonly author: string;
  readonly date: { readonly year: number; readonly month: number; readonly day: number };
  readonly paper: 'a4' | 'letter';
  /** What page one holds under the title. */
  readonly opening: readonly Block[];
  /** Takes the room that is left on page one, above its answers. */
  readonly illustration?: Figure;
  readonly chapters: readonly Chapter[];
  readonly appendices: readonly Chapter[];
}

/** What a condition leaves when it does not hold. */
export type Optional<Item> = Item | false | '' | 0 | undefined | null;

export function present<Item>(items: readonly Optional<Item>[]): Item[] {
  return items.filter((item): item is Item => Boolean(item));
}

/** Text in which the literal parts may hold mathematics between dollar signs. What is interpolated stays text. */
export function prose(literals: TemplateStringsArray, ...values: readonly Text[]): Text {
  return literals.raw.flatMap((literal, at) => [
    ...literal
      .replace(/\s+/g, ' ')
      .split('$')
      .map((part, position) => (position % 2 === 1 ? { maths: part } : part)),
    values[at] ?? '',
  ]);
}

export function formula({ raw }: TemplateStringsArray): Block {
  return { kind: 'formula', formula: { maths: raw[0] } };
}

export function strong(text: Text): Text {
  return { strong: text };
}

export function sentences(...texts: readonly Optional<Text>[]): Text[] {
  return present(texts)
    .filter((text) => !isEmpty(text))
    .flatMap((text, at) => (at > 0 ? [' ', text] : [text]));
}

export function isEmpty(text: Text): boolean {
  return Array.isArray(text) && text.length === 0;
}

export function heading(text: string): Block {
  return { kind: 'heading', text };
}

export function paragraph(...texts: readonly Optional<Text>[]): Block {
  return { kind: 'paragraph', text: sentences(...texts) };
}

export function notice(label: string, text: Text): Block {
  return { kind: 'notice', label, text };
}

export function factList(entries: readonly Optional<Entry>[]): Block {
  return { kind: 'facts', entries: present(entries) };
}

export function figure(caption: string, ...pictures: readonly Picture[]): Figure {
  return { kind: 'figure', pictures, caption };
}

export interface ColumnOf<Row> extends Column {
  cell(row: Row, at: number): Text | undefined;
}

/** A column with no cell at all is left out, and a missing cell shows as a dash. */
export function table<Row>(caption: Text, rows: readonly Row[], wanted: readonly Optional<ColumnOf<Row>>[]): Table {
  const columns = present(wanted).filter(({ cell }) => rows.some((row, at) => cell(row, at) !== undefined));
  return {
    kind: 'table',
    caption,
    columns: columns.map(({ title, numeric }) => ({ title, numeric })),
    rows: rows.map((row, at) => columns.map(({ cell }) => cell(row, at) ?? '–')),
  };
}

export function foldable(list: Table): Table {
  return { ...list, foldable: true };
}
