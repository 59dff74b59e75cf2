import { parseNumber } from '../../../number-text';
import { edgeRoles, type ImportOptions } from '../../options';
import { Refusal } from '../../problems';
import { columnTitle, quoteSome, type Roles, type TableReading, type WayOut } from '../../report';
import { isNumericColumn } from '../columns';
import { HEAD_ROWS, share } from '../grid';
import { findEndpoints, findRole, isColumnName, isSiteName, roleOf, suggests } from '../names';
import { chosenRoles, isNumeric, namesOf, type Column } from './columns';
import { findPlaces } from './nodes';

type Verdict = 'edges' | 'nodes' | 'unclear';
type Ends = [source: Column, target: Column];

export const SIGN_WORDS = new Map([
  ...['+', 'positive', 'trust'].map((word) => [word, '1'] as const),
  ...['-', 'negative', 'distrust'].map((word) => [word, '-1'] as const),
  ['neutral', '0'],
]);

/** Cytoscape's edge table has no columns for the ends. They are in each edge's name, around its kind: "a (binds) b". */
export function endsInName(name = '', kind?: string): string[] {
  const around = name.split(` (${kind}) `);
  return around.length === 2 ? around : (/^(.+?) \([^()]*\) (?!\()(.+)$/.exec(name.slice(0, 2000))?.slice(1) ?? []);
}

/** The roles in a table of edges, or nothing if its rows are nodes. Where it could be either, the analyst is asked. */
export function findEdgeRoles(table: TableReading, options: ImportOptions): Roles | undefined {
  const [roles, free] = chosenRoles(table, options, edgeRoles);
  if (roles.source === undefined || roles.target === undefined) {
    const ends = findEnds(table, free, roles, options.layout === 'edges');
    if (!ends) return undefined;
    [roles.source, roles.target] = ends;
  } else if (roles.source === roles.target) {
    throw new Refusal(table.file, 'Source and target are the same column. Choose two different ones.');
  }
  const rest = free.filter(({ at, kind }) => at !== roles.source && at !== roles.target && kind !== 'counter');
  // A cell such as "12 km" is a mistyped weight, where a column of words is no weight at all.
  const mayWeigh = ({ name, kind, cells }: Column): boolean =>
    kind !== 'time' &&
    (kind === 'empty' || /weight|gewicht/i.test(name) || cells.some((cell) => /^[-+<$€£.]*\p{Nd}/u.test(cell)));
  // pandas calls unnamed columns 0, 1, 2, and R calls them V1, V2, V3.
  const third = rest
    .slice(0, roles.sign === undefined ? 1 : 0)
    .filter(({ name }) => table.headerRow === 0 || /^(2|V3|X3|Column ?3)$/.test(name));
  roles.weight ??= findRole(namesOf(rest.filter(mayWeigh)), 'weight') ?? third.find(mayWeigh)?.at;
  roles.sign ??= findRole(namesOf(rest.filter(isNumeric)), 'sign') ?? rest.find(holdsSigns)?.at;
  roles.time ??= rest.find(isTime)?.at;
  return roles;
}

/** Words for and against, or a short scale of whole numbers on both sides of 0 that is no weight. */
function holdsSigns({ name, cells }: Column): boolean {
  const signs = cells.map((cell) => parseNumber((SIGN_WORDS.get(cell.toLowerCase()) ?? cell).replace(',', '.')));
  const isSigned = cells.includes('+') || signs.some((sign) => sign < 0);
  const onScale = share(signs, (sign) => Number.isInteger(sign) && Math.abs(sign) <= 10) > 0.9;
  return name !== '' && roleOf(name) !== 'weight' && isSigned && onScale;
}

function findEnds(table: TableReading, free: Column[], chosen: Roles, insisted: boolean): number[] | undefined {
  const byName = findEndpoints(namesOf(free))?.map((at) => free.find((column) => column.at === at)!) as
    Ends | undefined;
  // "Start" and "End" may be dates, "from" and "to" depths, and "v1" and "v2" a class and a message.
  const isEnd = ({ kind, name }: Column): boolean =>
    kind !== 'time' &&
    (/source/i.test(byName![0].name) ||
      (kind === 'prose' ? isColumnName(name) || isLinked(byName!, table) : kind !== 'decimal'));
  const named = byName?.every(isEnd) ? byName : undefined;
  const headed = table.headerRow > 0;
  const leading = free
    .filter((column) => column.kind !== 'counter' && !(headed && free.length > 2 && isOwnId(column)))
    .slice(0, 2);
  const candidates = free.filter((column) => mayNameNodes(column, leading.includes(column), headed)).slice(0, 12);
  const given = chosen.source ?? chosen.target;
  if (given !== undefined) {
    const paired = findEndpoints(table.header)?.filter((at) => at !== given) ?? [];
    const beside = [given + 1, given - 1].find((at) => candidates.some((column) => column.at === at));
    const other = paired.length === 1 ? paired[0] : (beside ?? candidates[0]?.at);
    if (other === undefined) throw askForEnds(table);
    return given === chosen.source ? [given, other] : [other, given];
  }
  const joined = free.find(
    ({ name, cells }) => /^(shared )?name$/i.test(name) && share(cells, (cell) => endsInName(cell).length > 0) === 1,
  );
  if (joined && !named && (insisted || free.some(({ name }) => /^(suid|(shared )?interaction)$/i.test(name))))
    return [joined.at, joined.at];

  const pairs = candidates.flatMap((a, at) => candidates.slice(at + 1).map((b): Ends => [a, b]));
  const ends =
    named ?? pairs.find((pair) => isLinked(pair, table)) ?? pairs.find((pair) => !pair.some(isOwnId)) ?? pairs[0];
  const verdict = insisted ? 'edges' : weigh(table, free, ends, named !== undefined);
  if (verdict === 'nodes') return undefined;
  if (verdict === 'unclear' || !ends) throw askForEnds(table, ends);
  return ends.map(({ at }) => at);
}

/** Numbers past the first two columns are sizes and dates, unless they are named like ids. */
function mayNameNodes(column: Column, leading: boolean, headed: boolean): boolean {
  const { name, kind } = column;
  if (!headed) return (leading && kind !== 'amount') || kind === 'text';
  if (!['whole', 'decimal', 'text', 'prose'].includes(kind) || /^(weight|label|sign)$/.test(roleOf(name) ?? ''))
    return false;
  if ((['quantity', 'distance', 'time'] as const).some((meaning) => suggests(name, meaning))) return false;
  return !isNumeric(column) || leading || isColumnName(name);
}

const isKey = ({ cells }: Column): boolean => new Set(cells).size > 0.95 * cells.length;
const isVaried = ({ cells }: Column): boolean => 4 * new Set(cells).size > cells.length;
const isTime = ({ kind }: Column): boolean => kind === 'time';
const isOwnId = (column: Column): boolean => roleOf(column.name) === 'id' && isKey(column);

/** Whether two columns draw on the same ids. Small numbers coincide by chance, so beside an id they need a noun as name. */
function isLinked([a, b]: Ends, { sample }: TableReading): boolean {
  const selves = share(sample, ({ cells }) => cells[a.at] === cells[b.at]);
  if (isNumeric(b) && isOwnId(a) && (selves > 0 || !isColumnName(b.name) || roleOf(b.name) === 'target')) return false;
  const ids = new Set(a.cells);
  const isKnown = (cell: string): boolean => ids.has(cell) || cell.split(/ ?[,;|] ?/).some((part) => ids.has(part));
  // The first rows of a long list may share no id, but then they share a pattern, as n17 and n8203 do.
  const patterns = new Set([...a.cells, ...b.cells].map((cell) => cell.replace(/\d+/g, '0')));
  const alike =
    sample.length > HEAD_ROWS / 2 &&
    patterns.size === 1 &&
    !isOwnId(a) &&
    a.kind !== 'decimal' &&
    [a, b].every(isVaried);
  return selves < 0.5 && (alike || share([...new Set(b.cells)], isKnown) > 0.2);
}

/**
 * What the rows are, given the likeliest ends. Each sign counts for edges or against them, and a close count is left to
 * the analyst. The points are small whole numbers that sort the tables in the tests rightly.
 */
function weigh(table: TableReading, columns: Column[], ends: Ends | undefined, named: boolean): Verdict {
  const { sample, headerRow } = table;
  const points = columns.filter(({ cells }) => !ends || !cells[0]?.includes('LINESTRING'));
  const placed = Object.values(findPlaces(points)).some((column) => column !== undefined);
  if (!ends) {
    // Names and whole numbers alone may as well be a matrix, or edges under names that mislead.
    const bare = columns.every(
      ({ kind, name }) => /text|whole/.test(kind) && roleOf(name) !== 'id' && !suggests(name, 'time'),
    );
    return bare && !placed && headerRow > 0 && columns.slice(1).some(isNumeric) ? 'unclear' : 'nodes';
  }
  const numbers = columns.filter((column) => isNumeric(column) && !ends.includes(column) && !isOwnId(column));
  const measures = numbers.filter(({ name }) => roleOf(name) !== 'weight' && roleOf(name) !== 'sign');
  // Under "paper" or "cited", a title is a node's name.
  const isTitled = ({ name }: Column): boolean => isColumnName(name) && !/title|name|note|comment/i.test(name);
  const described = columns.some((column) => column.kind === 'prose' && !(ends.includes(column) && isTitled(column)));
  // Two ends with many values each may well not repeat in the first rows of a long list.
  const mayBeKey = (column: Column): boolean =>
    sample.length > 7 &&
    /text|whole|prose/.test(column.kind) &&
    !(sample.length > HEAD_ROWS / 2 && ends.includes(column) && ends.every(isVaried));
  const keyed = columns.slice(0, 2).some((column) => isOwnId(column) || (mayBeKey(column) && isKey(column)));
  const pairsRepeat =
    2 * new Set(sample.map(({ cells }) => ends.map(({ at }) => cells[at]).join('\n'))).size <= sample.length;
  if (named) return (placed || described) && keyed && pairsRepeat ? 'unclear' : 'edges';

  const linked = isLinked(ends, table);
  const signs: [holds: boolean, points: number][] = [
    [true, 5], // two columns could name nodes
    [linked && (!pairsRepeat || new Set(ends[0].cells).size > 5), 4], // more than yes and no
    [headerRow === 0, 3],
    [columns.length === 2 && ends.every((end) => end.kind === 'text' || isColumnName(end.name)), 3], // nothing to compare
    [numbers.length > measures.length, 1], // a weight
    [ends.some(isOwnId), -1],
    [measures.some(({ kind }) => kind === 'decimal'), -1],
    [measures.length > 1, -4],
    [pairsRepeat, -5], // as categories do
    [keyed, -6],
    [keyed && !linked && ends.every(isKey) && (headerRow > 0 || columns.length > 2), -3], // no two edges would meet
    [!linked && columns.filter(({ kind, cells }) => kind === 'text' && new Set(cells).size > 5).length > 3, -4], // any pair would do
    [!linked && numbers.length > 0 && ends.some(({ name }) => isSiteName(name)) && columns.some(isTime), -4], // readings
    [headerRow > 0 && !isNumeric(ends[0]) && isNumeric(ends[1]) && !isColumnName(ends[1].name), -6], // a name and a size
    [!linked && ends.some(({ kind }) => kind === 'decimal'), -7],
    [described, -7],
    [placed, -8],
  ];
  const count = signs.reduce((sum, [holds, points]) => sum + (holds ? points : 0), 0);
  return count > 1 ? 'edges' : count < -1 ? 'nodes' : 'unclear';
}

export function asEdges(table: TableReading, source: number, target: number): WayOut {
  const [sourceColumn, targetColumn] = [source, target].map((column) => columnTitle(table, column));
  return { label: `link ${quoteSome([sourceColumn, targetColumn])}`, options: { sourceColumn, targetColumn } };
}

function askForEnds(table: TableReading, ends?: Ends): Refusal {
  const titles = table.header.map((_, column) => columnTitle(table, column));
  const waysOut: WayOut[] = [
    ...(titles.length > 1 ? [asEdges(table, ends?.[0].at ?? 0, ends?.[1].at ?? 1)] : []),
    { label: 'join each row to its nearest neighbours', options: { layout: 'points' } },
    ...(titles.length > 2 && titles.every((_, column) => column === 0 || isNumericColumn(table, column))
      ? [{ label: 'read it as a matrix', options: { layout: 'matrix' as const } }]
      : []),
  ];
  const reason = `There are no source and target columns among ${quoteSome(titles, 12)}, so each row may be an edge or a node.`;
  return new Refusal(table.file, reason, { line: table.headerRow || table.sample[0].line, waysOut });
}
