import { formatCount } from '../../numbers';
import type { Draft } from '../draft';
import { meansMissing, waysToRead } from '../numbers';
import { Lines, Refusal } from '../problems';
import { columnTitle, quote, quoteSome, type Roles } from '../report';
import { findColumn } from '../table/columns';
import { cellsOf, share } from '../table/grid';
import { findEndpoints, namesId, plainName } from '../table/names';
import { describeColumns, isNumeric } from '../table/roles/columns';
import { endsInName, SIGN_WORDS } from '../table/roles/edges';
import type { TableSource } from '../table/table';
import { IGNORE_WEIGHTS } from '../weights';
import { findCountLines, questionFirstRow, questionHeader } from './first-row';
import type { Reading } from './format';

/**
 * One edge a row. The rows stream into the draft, so their text is never held.
 * @returns the last line that turned out to be no data, if the table must be read again without it
 */
export function readEdgeRows(table: TableSource, roles: Roles, { options, draft }: Reading): number | undefined {
  const { source = 0, target = 1, sign, time, unused } = roles;
  const dictionary = table.sample.some(({ cells }) => cells[2]?.startsWith('{')) && table.headerRow === 0;
  // Without a header, a third column may start further down than the sample reaches.
  const late = table.headerRow === 0 && table.header.length === 2;
  const weight = late ? 2 : roles.weight;
  const title = (column?: number): string | undefined =>
    column === undefined ? undefined : columnTitle(table, column);
  if (!dictionary) draft.weightName = title(weight) ?? null;
  draft.signName = title(sign);
  if (time !== undefined) draft.edgeDates = [];
  draft.unreadNumbers = describeColumns(table)
    .filter((column) => isNumeric(column) && !namesId(column.name) && plainName(column.name) !== 'suid')
    .flatMap(({ at }) =>
      [source, target, weight, sign, time].includes(at) || unused?.includes(at) ? [] : columnTitle(table, at),
    );
  const numbers = [...new Set([weight, sign])].flatMap((column) => {
    if (column === undefined || dictionary) return [];
    const strict = column === weight ? options.weights !== 'ignore' : options.signColumn !== undefined;
    return { column, strict, values: draft.edgeColumn(columnTitle(table, column), table.numbers) };
  });
  const direction = findColumn(table, 'type', 'direction', 'edgetype', 'directed');
  const isUndirected =
    direction !== undefined && /^directed$/i.test(table.header[direction]) ? /^(false|no|0)$/i : /^undirected\.?$/i;
  const [sourceId, targetId] = idReaders(table, source, target);
  const listed = options.layout || options.targetColumn ? undefined : listSeparator(table, source, target);
  const [halves, blanks] = [new Lines(), new Lines()];

  function addEdge(from: string, to: string, cells: readonly string[], line: number, undirected: boolean): void {
    for (const { column, strict, values } of numbers) {
      const text = cells[column];
      if (!text || values.trySet(draft.edgeCount, text, line)) continue;
      const word = column === sign ? SIGN_WORDS.get(text.toLowerCase()) : undefined;
      if (values.trySet(draft.edgeCount, word ?? '', line) || !strict) continue;
      for (const other of numbers) other.values.forget(draft.edgeCount);
      const fault = `The weight ${quote(text)} is not a finite number. Correct it, or leave it empty to count as 1.`;
      return table.badRows.add({ cells, line }, fault, [...waysToRead(text), IGNORE_WEIGHTS]);
    }
    const edge = draft.addEdge(draft.node(from, line), draft.node(to, line), line, undirected);
    if (dictionary) readDictionary(draft, edge, cells[2] ?? '', line);
    draft.edgeDates?.push(cells[time!] ?? '');
  }

  table.scan((cells, line) => {
    const from = sourceId(cells[source] ?? '', cells);
    const to = targetId(cells[target] ?? '', cells);
    if (from === '' || to === '') {
      if (from !== to) draft.node(from || to, line);
      return (from === to ? blanks : halves).add(line);
    }
    const undirected = direction !== undefined && isUndirected.test(cells[direction]);
    if (listed) for (const one of splitList(to, listed)) addEdge(from, one, cells, line, undirected);
    else addEdge(from, to, cells, line, undirected);
  });

  if (late && !numbers[0]?.values.numberCount) {
    draft.edgeData.clear();
    draft.weightName = null;
  }
  const ends = [columnTitle(table, source), columnTitle(table, target)];
  if (draft.edgeCount === 0) {
    const columns = quoteSome(ends);
    const cause = table.badRows.shown[0]?.fault ?? `Of the columns ${columns}, one is always empty.`;
    throw new Refusal(table.file, `No row is an edge. ${cause}`, { line: table.sample[0].line });
  }
  table.notices.warn(
    `Read ${formatCount(halves.lineCount, 'row')} with only one end as a node without an edge.`,
    halves,
  );
  table.notices.warn(`Skipped ${formatCount(blanks.lineCount, 'row')} with neither a source nor a target.`, blanks);
  if (options.headerRow !== undefined) return undefined;
  if (table.headerRow > 0) {
    const guessed =
      source !== target && !findEndpoints(table.header) && !(options.sourceColumn && options.targetColumn);
    return void questionHeader(table, ends, guessed, draft);
  }
  return findCountLines(table, draft) ?? void questionFirstRow(table, draft);
}

function splitList(cell: string, separator: string): string[] {
  return cell
    .split(separator)
    .map((id) => id.trim())
    .filter(Boolean);
}

/** What separates the targets where a cell holds several, as in a survey's "Bob, Cy". Each is a source elsewhere. */
function listSeparator(table: TableSource, source: number, target: number): string | undefined {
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

/**
 * pandas writes a column of whole numbers as 1.0, 2.0… once one cell is empty, while the other column keeps 1, 2…
 * Among such numbers, NA is no id.
 */
function idReaders(
  table: TableSource,
  source: number,
  target: number,
): ((cell: string, cells: readonly string[]) => string)[] {
  const kind = findColumn(table, 'interaction', 'shared interaction') ?? -1;
  if (source === target) return [0, 1].map((end) => (cell, cells) => endsInName(cell, cells[kind])[end] ?? '');
  const forms = [source, target].map((column) => {
    const cells = cellsOf(table.sample, column).filter((cell) => !meansMissing(cell));
    return [/^\d+$/, /^\d+\.0$/].findIndex((form) => cells.length > 1 && cells.every((cell) => form.test(cell)));
  });
  return [source, target].map((column, end) => {
    if (forms.includes(-1)) return (cell) => cell;
    const id = (cell: string): string => ((cell < '0' || cell >= ':') && meansMissing(cell) ? '' : cell);
    if (forms[end] <= forms[1 - end]) return id;
    table.notices.warn(
      `Every id in ${quote(columnTitle(table, column))} ends in ".0", which was dropped to match the other column.`,
    );
    return (cell) => id(cell.endsWith('.0') ? cell.slice(0, -2) : cell);
  });
}

/** NetworkX's `a b {'weight': 2.5, 'year': 1999}`, where NumPy may write np.float64(2.5). */
function readDictionary(draft: Draft, edge: number, text: string, line: number): void {
  for (const [, name, value] of text.matchAll(/[{ ]'([^']{1,200})': (?:np\.\w+\()?'?([^,})']*)/g)) {
    draft.edgeColumn(name).set(edge, value.trim(), line);
  }
}
