import { nodeRoles, type ImportOptions } from '../../options';
import { Refusal } from '../../problems';
import { quoteSome, type Roles, type TableReading } from '../../report';
import { findIdColumn } from '../id-column';
import { findAxes, findRole, namesId, plainName, suggests } from '../names';
import { parseAngle } from '../places';
import { isConstant } from '../readings';
import type { Table } from '../table';
import { chosenRoles, isNumeric, namesOf, type Column } from './columns';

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

  const rows = table.lines.length;
  const distinct = (at: number): number => new Set(table.columns[at]).size;
  const named = findRole(namesOf(rest), 'id');
  const labels = rest
    .filter(
      ({ at, kind, name }) => at === named || kind === 'text' || (kind === 'whole' && (at === 0 || namesId(name))),
    )
    .sort((a, b) => Number(b.at === named) - Number(a.at === named));
  const own = labels.find(({ at, name }) => distinct(at) === rows || (at === named && /id$/.test(plainName(name))))?.at;
  const time =
    roles.time ?? (rest.find(({ kind }) => kind === 'time') ?? rest.find(({ name }) => suggests(name, 'time')))?.at;
  const position = table.columns[roles.latitude ?? roles.y ?? roles.geometry ?? -1] ?? [];
  // A site has several rows, at one position, and the times recur from site to site.
  const isSite = (at: number): boolean =>
    at !== time &&
    1.5 * distinct(at) <= rows &&
    distinct(at) > 1 &&
    isConstant(table.columns[at], position) &&
    (roles.time !== undefined ||
      (distinct(time!) > 1 &&
        distinct(at) * distinct(time!) < 10 * rows &&
        10 * distinct(at) * distinct(time!) > rows));
  const mayBeLong =
    time !== undefined &&
    (roles.time !== undefined ||
      (!rest.some(({ kind }) => kind === 'prose') && (own === undefined || distinct(own) < rows || isId)));
  const site = mayBeLong ? (roles.id === undefined ? labels.map(({ at }) => at) : [roles.id]).find(isSite) : undefined;
  return {
    ...roles,
    id: roles.id ?? site ?? own ?? rest.find(({ kind }) => kind === 'counter')?.at,
    time: site === undefined ? undefined : time,
  };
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
