import { nodeRoles, type ImportOptions } from '../../options';
import { Refusal } from '../../problems';
import { quoteSome, type Roles, type TableReading } from '../../report';
import { share } from '../grid';
import { findAxes, findRole, isSiteName, namesId, plainName } from '../names';
import { parseAngle } from '../places';
import type { Table } from '../table';
import { chosenRoles, isNumeric, namesOf, type Column } from './columns';
import { findIdColumn } from './id';
import { findReadings } from './readings';

export function findPlaces(columns: readonly Column[]): Roles {
  const isAngle = (cell: string): boolean => !Number.isNaN(parseAngle(cell));
  const angles = columns.filter((column) => isNumeric(column) || column.cells.some(isAngle));
  const facing = (pole: RegExp): number | undefined =>
    angles.find(({ cells }) => share(cells, (cell) => /[°º]/.test(cell) && pole.test(cell)) > 0.6)?.at;
  const [longitude, latitude] = findAxes(namesOf(angles), 'longitude', 'latitude') ?? [facing(/[EW]/), facing(/[NS]/)];
  if (longitude !== undefined && latitude !== undefined) return { longitude, latitude };
  const [x, y] = findAxes(namesOf(columns.filter(isNumeric)), 'x', 'y') ?? [];
  return x === undefined ? { geometry: columns.find(({ kind }) => kind === 'point')?.at } : { x, y };
}

/**
 * The roles in a table of nodes. It has a time only if it is a long table, with a row for each reading at a site. Such
 * a table without an id has a site at each position.
 * @param isId recognises the ids of the graph to which the table is joined
 */
export function findNodeRoles(table: Table, options: ImportOptions, isId?: (cell: string) => boolean): Roles {
  const [chosen, free] = chosenRoles(table, options, nodeRoles);
  const roles = { ...findPlacesBeside(table, chosen, free), ...chosen };
  const rest = free.filter(({ at }) => !Object.values(roles).includes(at));
  if (isId) roles.id ??= findIdColumn(table, undefined, isId);

  const named = findRole(namesOf(rest), 'id');
  const rank = ({ at, name }: Column): number => (at === named ? 2 : Number(namesId(name)));
  const labels = rest
    .filter(
      (column) =>
        column.at === named ||
        column.kind === 'text' ||
        (column.kind === 'whole' && (column.at === 0 || namesId(column.name) || isSiteName(column.name))),
    )
    .sort((a, b) => rank(b) - rank(a));
  const own = isId ? undefined : labels.find(({ at }) => tellsRowsApart(table, at));
  const readings = findReadings(table, roles, rest, labels, own !== undefined);
  const calledId = labels.find(({ at, name }) => at === named && plainName(name).endsWith('id'));
  const numbersRows = ({ kind, at }: Column): boolean =>
    kind === 'counter' || (kind === 'time' && at === 0 && tellsRowsApart(table, at));
  const id = roles.id ?? (calledId ?? own ?? rest.find(numbersRows))?.at;
  return { ...roles, id, time: undefined, ...readings };
}

/** Nearly every row has a value of its own, and rows that share one are copies. */
function tellsRowsApart({ columns }: Table, column: number): boolean {
  const rows = new Map<string, number>();
  const isOwn = (id: string, row: number): boolean =>
    id === '' ||
    (rows.has(id) ? columns.every((cells) => cells[row] === cells[rows.get(id)!]) : rows.set(id, row).size > 0);
  return columns[column].every(isOwn) && rows.size > 0.75 * columns[column].length;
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
