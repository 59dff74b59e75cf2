import { formatCount } from '../../numbers';
import type { Draft } from '../draft';
import { Lines, Refusal } from '../problems';
import { quote } from '../report';
import { columnTitle, findColumn } from '../table/columns';
import { cellsOf, share } from '../table/grid';
import type { TableSource } from '../table/table';
import { findEdgeRoles, INTERACTION, type EdgeRoles } from './edge-roles';
import { findCountLines, questionFirstRow, questionHeader } from './first-row';
import type { Reading } from './format';

/**
 * One edge a row. The rows stream into the draft, so their text is never held.
 * @returns the last line that turned out to be no data, if the table must be read again without it
 */
export function readEdgeRows(table: TableSource, { options, draft, understood }: Reading): number | undefined {
  const roles = findEdgeRoles(table, options, understood);
  const { source, target, weight } = roles;
  const dictionary = table.sample.some(({ cells }) => cells[2]?.startsWith('{')) && table.headerRow === 0;
  if (!dictionary) draft.weightName = weight === undefined ? null : columnTitle(table, weight);
  draft.unreadNumbers = roles.otherNumbers.map((column) => columnTitle(table, column));
  const weights = draft.weightName ? draft.edgeColumn(draft.weightName, table.numbers) : undefined;
  const direction = findColumn(table, 'type', 'direction', 'edgetype', 'directed');
  const isUndirected =
    direction !== undefined && /^directed$/i.test(table.header[direction]) ? /^(false|no|0)$/i : /^undirected\.?$/i;
  const [sourceId, targetId] = idReaders(table, roles);
  const listed = options.layout || options.targetColumn ? undefined : listSeparator(table, roles);
  const [halves, blanks] = [new Lines(), new Lines()];

  function addEdge(from: string, to: string, cells: readonly string[], line: number, undirected: boolean): void {
    const edge = draft.addEdge(draft.node(from, line), draft.node(to, line), line, undirected);
    if (dictionary) readDictionary(draft, edge, cells[2] ?? '', line);
    else if (weight !== undefined) weights?.set(edge, cells[weight] ?? '', line);
  }

  table.scan((cells, line) => {
    const from = sourceId(cells[source] ?? '');
    const to = targetId(cells[target] ?? '');
    if (from === '' || to === '') {
      if (from !== to) draft.node(from || to, line);
      return (from === to ? blanks : halves).add(line);
    }
    const undirected = direction !== undefined && isUndirected.test(cells[direction]);
    if (listed) for (const one of splitList(to, listed)) addEdge(from, one, cells, line, undirected);
    else addEdge(from, to, cells, line, undirected);
  });

  if (weight === table.header.length && !weights?.numberCount && !weights?.firstBad) {
    draft.edgeData.clear();
    draft.weightName = null;
  }
  if (draft.edgeCount === 0) {
    const columns = `${quote(columnTitle(table, source))} and ${quote(columnTitle(table, target))}`;
    throw new Refusal(table.file, `No row has both ends of an edge: of the columns ${columns}, one is always empty.`, {
      line: table.sample[0].line,
    });
  }
  table.notices.warn(
    `Read ${formatCount(halves.lineCount, 'row')} with only one end as a node without an edge.`,
    halves,
  );
  table.notices.warn(`Skipped ${formatCount(blanks.lineCount, 'row')} with neither a source nor a target.`, blanks);
  if (options.headerRow !== undefined) return undefined;
  if (table.headerRow > 0) return void questionHeader(table, roles, draft);
  return findCountLines(table, draft) ?? void questionFirstRow(table, draft);
}

function splitList(cell: string, separator: string): string[] {
  return cell
    .split(separator)
    .map((id) => id.trim())
    .filter(Boolean);
}

/** What separates the targets where a cell holds several, as in a survey's "Bob, Cy". Each is a source elsewhere. */
function listSeparator(table: TableSource, { source, target }: EdgeRoles): string | undefined {
  const sources = new Set(cellsOf(table.sample, source));
  const separator = [';', '|', ','].find((mark) => {
    const lists = cellsOf(table.sample, target).filter((cell) => cell.includes(mark));
    if (lists.length < 2 || [...sources].some((id) => id.includes(mark))) return false;
    return share(lists, (cell) => splitList(cell, mark).some((id) => sources.has(id))) > 0.5;
  });
  const waysOut = [{ label: 'read each cell as one id', options: { layout: 'edges' as const } }];
  if (separator)
    table.notices.warn(`Read the cells of ${quote(columnTitle(table, target))} as lists of nodes.`, undefined, waysOut);
  return separator;
}

/** pandas writes a column of whole numbers as 1.0, 2.0… once one cell is empty, while the other column keeps 1, 2… */
function idReaders(table: TableSource, { source, target }: EdgeRoles): ((cell: string) => string)[] {
  if (source === target) return [1, 2].map((end) => (cell) => INTERACTION.exec(cell)?.[end] ?? '');
  const all = (column: number, pattern: RegExp): boolean => {
    const cells = cellsOf(table.sample, column);
    return cells.length > 1 && cells.every((cell) => pattern.test(cell));
  };
  return [
    [source, target],
    [target, source],
  ].map(([column, other]) => {
    if (!all(column, /^\d+\.0$/) || !all(other, /^\d+$/)) return (cell) => cell;
    table.notices.warn(
      `Every id in ${quote(columnTitle(table, column))} ends in ".0", which was dropped to match the other column.`,
    );
    return (cell) => (cell.endsWith('.0') ? cell.slice(0, -2) : cell);
  });
}

/** NetworkX's `a b {'weight': 2.5, 'year': 1999}`, where NumPy may write np.float64(2.5). */
function readDictionary(draft: Draft, edge: number, text: string, line: number): void {
  for (const [, name, value] of text.matchAll(/[{ ]'([^']{1,200})': (?:np\.\w+\()?'?([^,})']*)/g)) {
    draft.edgeColumn(name).set(edge, value.trim(), line);
  }
}
