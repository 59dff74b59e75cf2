import { formatCount } from '../numbers';
import type { Network } from '../graph/network';
import type { InputFile } from './bytes';
import { unguardFormula } from './formula-guard';
import { IdMatcher } from './ids';
import { looksNumeric, meansMissing } from './numbers';
import type { TableOptions } from './options';
import { Lines, Refusal } from './problems';
import { columnTitle, quoteSome, type Notice } from './report';
import { unifySpellings, type SpellingOptions } from './spellings';
import { isRowNumberColumn, numberColumn, requireColumn } from './table/columns';
import { findIdColumn } from './table/roles/id';
import { findRole } from './table/names';
import { readTable, type Table } from './table/table';

export interface LabelOptions extends TableOptions, Pick<SpellingOptions, 'spellings' | 'known'> {
  readonly idColumn?: string;
  readonly labelColumn?: string;
  /** Labels must be numbers. Each is then written as JavaScript would, whatever the file's decimal mark. */
  readonly numeric?: boolean;
  /** Earlier numeric answers, which show what a true reading looks like. */
  readonly accepted?: readonly number[];
}

/** What the columns beside the labels may be called. */
export const remarkColumns = {
  note: ['note', 'notes', 'comment', 'comments', 'remark', 'remarks'],
  status: ['status'],
  reviewer: ['reviewer', 'reviewed by', 'checked by', 'annotator', 'coder', 'rater'],
  date: ['date', 'time'],
};

export interface LabelRow {
  readonly id: string;
  readonly label: string;
  readonly line: number;
  /** The row's position in `table.columns`, for reading further columns. */
  readonly row: number;
}

export interface LabelTable {
  /** The rows of each node with a label and no conflict, in the file's order. `id` is the graph's spelling. */
  readonly labels: readonly (LabelRow & { readonly node: number })[];
  /** Labelled rows whose id is not in the graph. */
  readonly unknown: readonly LabelRow[];
  /** Nodes that the file labels in more than one way. */
  readonly conflicts: readonly { readonly id: string; readonly node: number; readonly rows: readonly LabelRow[] }[];
  /** Includes a warning each for the unknown ids and the conflicts. */
  readonly notices: readonly Notice[];
  readonly table: Table;
  readonly idColumn: number;
  /** Absent in a table of nothing but remarks. */
  readonly labelColumn?: number;
}

/** Reads `id,label`. Rows with an empty label are not answers. Refuses a file none of whose ids is in the graph. */
export async function readLabels(
  file: InputFile,
  network: Pick<Network, 'ids'>,
  options: LabelOptions = {},
): Promise<LabelTable> {
  const matcher = new IdMatcher(network);
  const isWantedHeader = (cells: readonly string[]): boolean => findRole(cells, 'label') !== undefined;
  const table = await readTable(file, options, { isId: matcher.has, isWantedHeader });
  const idColumn = findIdColumn(table, options.idColumn, matcher.has);
  const labelColumn = labelColumnOf(table, idColumn, options.labelColumn);
  const labels = labelColumn === undefined ? table.lines.map(() => '') : labelTexts(table, labelColumn, options);

  const byNode = new Map<number, LabelRow[]>();
  const unknown: LabelRow[] = [];
  const respelled = new Lines();
  const withoutId = new Lines();
  table.columns[idColumn].forEach((cell, row) => {
    const [label, line] = [labels[row], table.lines[row]];
    if (label === '') return;
    if (cell === '') return withoutId.add(line);
    const node = matcher.find(cell);
    if (node === undefined) return void unknown.push({ id: cell, label, line, row });
    const id = network.ids[node];
    if (id !== unguardFormula(cell) && id !== cell) respelled.add(line);
    if (!byNode.has(node)) byNode.set(node, []);
    byNode.get(node)?.push({ id, label, line, row });
  });

  const unknownIds = quoteSome(unknown.map(({ id }) => id));
  if (byNode.size === 0 && unknown.length > 0) {
    const reason = `None of the ids is in the graph: the file has ${unknownIds}, and the graph ${quoteSome(network.ids, 3)}.`;
    throw new Refusal(file.name, reason, { line: unknown[0].line });
  }
  if (byNode.size === 0 && withoutId.lineCount > 0)
    throw new Refusal(file.name, 'The labels have no ids beside them.', { line: withoutId.lines[0] });
  const nodes = [...byNode].map(([node, rows]) => ({ node, rows, id: rows[0].id }));
  const disagree = ({ rows }: { rows: LabelRow[] }): boolean => rows.some(({ label }) => label !== rows[0].label);
  const conflicts = nodes.filter(disagree);
  const { notices } = table;
  if (byNode.size === 0) notices.warn('The file holds no labels.');
  notices.warn('Labels without an id were skipped.', withoutId);
  notices.warn('Ids that a spreadsheet rewrote as numbers were matched to their nodes.', respelled);
  notices.warn(
    `${formatCount(unknown.length, 'id is', 'ids are')} not in the graph: ${unknownIds}.`,
    Lines.of(unknown.map(({ line }) => line)),
  );
  notices.warn(
    `${formatCount(conflicts.length, 'node has', 'nodes have')} conflicting labels: ${quoteSome(conflicts.map(({ id }) => id))}.`,
    Lines.of(conflicts.flatMap(({ rows }) => rows.map(({ line }) => line))),
  );
  const agreed = nodes
    .filter((entry) => !disagree(entry))
    .flatMap(({ node, rows }) => rows.map((row) => ({ ...row, node })));
  return { labels: agreed, unknown, conflicts, notices: notices.list, table, idColumn, labelColumn };
}

function labelColumnOf(table: Table, idColumn: number, choice?: string): number | undefined {
  if (choice) return requireColumn(table, choice);
  const named = findRole(table.header.with(idColumn, ''), 'label');
  if (named !== undefined) return named;
  const others = [...table.header.keys()].filter(
    (column) =>
      column !== idColumn &&
      !isRowNumberColumn(table, column) &&
      (table.header[column] || table.columns[column].some(Boolean)),
  );
  // A status or a time that stands alone is what was found out.
  const names = others.length > 1 ? Object.values(remarkColumns).flat() : remarkColumns.note;
  const candidates = others.filter((column) => !names.includes(table.header[column].toLowerCase()));
  if (others.length > 0 && (candidates.length <= 1 || table.headerRow === 0)) return candidates[0];
  const titles = quoteSome(
    table.header.map((_, column) => columnTitle(table, column)),
    12,
  );
  const reason = `The table needs the columns id and label, but has ${titles}.`;
  throw new Refusal(table.file, reason, { line: table.headerRow });
}

function labelTexts(
  table: Table,
  column: number,
  { numeric, accepted, spellings, known }: LabelOptions,
): readonly string[] {
  const { lines, notices } = table;
  const cells = table.columns[column];
  const filled = cells.filter((cell) => !meansMissing(cell));
  if (!numeric && (filled.length === 0 || !filled.every(looksNumeric)))
    return unifySpellings(cells.map(unguardFormula), lines, notices, {
      spellings,
      known,
      refuseUnclear: true,
      option: 'labelsSpellings',
    });
  const gaps = Lines.of(lines.filter((_, row) => cells[row] !== '' && meansMissing(cells[row])));
  notices.warn(`Skipped ${formatCount(gaps.lineCount, 'row')} whose label is NA or the like, among numbers.`, gaps);
  if (numeric)
    return Array.from(numberColumn(table, column, { accepted }), (value) => (Number.isNaN(value) ? '' : String(value)));
  // pandas writes the class 1 as 1.0 once a cell is empty.
  return cells.map((cell) => (meansMissing(cell) ? '' : cell.replace(/^(-?\d+)[.,]0+$/, '$1')));
}
