import { nodeRoles, type ImportOptions } from '../../options';
import { Refusal } from '../../problems';
import { quoteSome, type Roles, type TableReading } from '../../report';
import { findIdColumn } from '../id-column';
import { findAxes, findRole, namesId, plainName, suggests } from '../names';
import { parseAngle } from '../places';
import { bySite, countDistinct, numbered } from '../readings';
import type { Table } from '../table';
import { chosenRoles, isNumeric, namesOf, type Column } from './columns';

/** A column that names what was measured has fewer values than this. */
const MOST_KINDS = 20;

export function findPlaces(columns: readonly Column[]): Roles {
  const angles = columns.filter(
    (column) => isNumeric(column) || column.cells.some((cell) => !Number.isNaN(parseAngle(cell))),
  );
  const [longitude, latitude] = findAxes(namesOf(angles), 'longitude', 'latitude') ?? [];
  if (longitude !== undefined) return { longitude, latitude };
  const [x, y] = findAxes(namesOf(columns.filter(isNumeric)), 'x', 'y') ?? [];
  return x === undefined ? { geometry: columns.find(({ kind }) => kind === 'point')?.at } : { x, y };
}

/**
 * The roles in a table of nodes. It has a time only if it is a long table, with a row for each reading at a site.
 * @param isId recognises the ids of the graph to which the table is joined
 */
export function findNodeRoles(table: Table, options: ImportOptions, isId?: (cell: string) => boolean): Roles {
  const [chosen, free] = chosenRoles(table, options, nodeRoles);
  const roles = { ...findPlacesBeside(table, chosen, free), ...chosen };
  const rest = free.filter(({ at }) => !Object.values(roles).includes(at));
  if (isId) roles.id ??= findIdColumn(table, undefined, isId);

  const named = findRole(namesOf(rest), 'id');
  const labels = rest
    .filter(
      ({ at, kind, name }) => at === named || kind === 'text' || (kind === 'whole' && (at === 0 || namesId(name))),
    )
    .sort(
      (a, b) => Number(b.at === named) - Number(a.at === named) || Number(namesId(b.name)) - Number(namesId(a.name)),
    );
  const own = isId ? undefined : labels.find(({ at }) => tellsRowsApart(table, at));
  const time =
    roles.time ?? (rest.find(({ kind }) => kind === 'time') ?? rest.find(({ name }) => suggests(name, 'time')))?.at;
  const measured = rest.some((column) => isNumeric(column) && column.at !== time && !labels.includes(column));
  const mayBeLong =
    roles.time !== undefined || (time !== undefined && !own && measured && rest.every(({ kind }) => kind !== 'prose'));
  const kinds = rest
    .filter(({ kind, cells }) => kind === 'text' && new Set(cells).size < MOST_KINDS)
    .map(({ at }) => at);
  const [site] = (!mayBeLong ? [] : roles.id === undefined ? labels.map(({ at }) => at) : [roles.id])
    .filter((at) => at !== time && isSite(table, at, time!, kinds, roles))
    .sort((a, b) => countDistinct(table.columns[b]) - countDistinct(table.columns[a]));
  const calledId = labels.find(({ at, name }) => at === named && plainName(name).endsWith('id'));
  const id = roles.id ?? site ?? (calledId ?? own ?? rest.find(({ kind }) => kind === 'counter'))?.at;
  return { ...roles, id, time: site === undefined ? undefined : time };
}

/** Nearly every row has a value of its own, and rows that share one are copies. */
function tellsRowsApart({ columns }: Table, column: number): boolean {
  const rows = new Map<string, number>();
  const isOwn = (id: string, row: number): boolean =>
    id === '' ||
    (rows.has(id) ? columns.every((cells) => cells[row] === cells[rows.get(id)!]) : rows.set(id, row).size > 0);
  return columns[column].every(isOwn) && rows.size > 0.75 * columns[column].length;
}

/**
 * A site has several rows, at one position but for slips. Unless the analyst chose the time, the sites must share their
 * times, and have about one row at each, or one for each kind of reading.
 */
function isSite(
  { columns, lines }: Table,
  site: number,
  time: number,
  kinds: readonly number[],
  roles: Roles,
): boolean {
  const [sites, times] = [site, time].map((column) => countDistinct(columns[column]));
  const recurs = (count: number): boolean => count > 1 && 1.5 * count <= lines.length;
  const position = columns[roles.latitude ?? roles.y ?? roles.geometry ?? -1] ?? [];
  if (!recurs(sites) || bySite(numbered(columns[site]).places, position).differing > 0.02 * lines.length) return false;
  if (roles.time !== undefined) return true;
  const filled = countDistinct(columns[site], columns[time]);
  const isComplete = (kind: number): boolean =>
    countDistinct(columns[site], columns[time], columns[kind]) > 0.95 * lines.length;
  return recurs(times) && filled > 0.15 * sites * times && (filled > 0.8 * lines.length || kinds.some(isComplete));
}

/** The analyst may have chosen one axis and left its partner to be found. */
function findPlacesBeside({ file, header }: TableReading, chosen: Roles, free: readonly Column[]): Roles {
  for (const axes of [
    ['longitude', 'latitude'],
    ['x', 'y'],
  ] as const) {
    if (axes.every((role) => chosen[role] === undefined)) continue;
    const found = axes.map((role) => [role, chosen[role] ?? findRole(namesOf(free), role)] as const);
    const lacking = found.find(([, column]) => column === undefined)?.[0];
    if (lacking)
      throw new Refusal(
        file,
        `There is no ${lacking} among ${quoteSome(header, 12)}. Choose its column too (--${lacking}-column).`,
      );
    return Object.fromEntries(found);
  }
  return chosen.geometry === undefined ? findPlaces(free) : {};
}
