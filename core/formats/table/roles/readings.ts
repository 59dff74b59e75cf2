import type { Roles } from '../../report';
import { isSiteName, suggests } from '../names';
import { positionsOf } from '../places';
import { bySite, countDistinct, numbered } from '../readings';
import type { Table } from '../table';
import { isNumeric, type Column } from './columns';

/** A column that names what was measured has fewer values than this. */
const MOST_KINDS = 20;

/**
 * The site and the time of a long table. A site has several rows, at one position but for slips. Unless its name or its
 * position shows it to be one, the sites must share their times, and have about one row at each, or one for each kind
 * of reading.
 * @param rest the columns without a role, of which `labels` could be ids
 * @param keyed the rows have ids of their own, beside which a site needs both its name and the shared times
 */
export function findReadings(
  table: Table,
  roles: Roles,
  rest: Column[],
  labels: Column[],
  keyed: boolean,
): Roles | undefined {
  const { columns, lines } = table;
  const variety = (at: number): number => countDistinct(columns[at]);
  const mostVaried = (among: number[]): number | undefined => among.sort((a, b) => variety(b) - variety(a))[0];
  const where = (test: (column: Column) => boolean): number[] => rest.filter(test).map(({ at }) => at);
  const dated = where(({ kind, at }) => kind === 'time' && variety(at) > 1);
  const time = roles.time ?? mostVaried(dated) ?? where(({ name, at }) => suggests(name, 'time') && variety(at) > 1)[0];
  const named = labels.filter(({ name }) => isSiteName(name)).map(({ at }) => at);
  const measured = rest.some((column) => isNumeric(column) && column.at !== time && !labels.includes(column));
  const chosen = roles.time !== undefined;
  if (!chosen && (time === undefined || !measured || rest.some(({ kind }) => kind === 'prose'))) return undefined;

  const positions = positionsOf(table, roles);
  const kinds = where(
    ({ kind, name, cells }) => suggests(name, 'calendar') || (kind === 'text' && new Set(cells).size < MOST_KINDS),
  );
  const recurs = (count: number): boolean => count > 1 && 1.5 * count <= lines.length;
  function isSite(ids: readonly string[], known: boolean): boolean {
    const { distinct, places } = numbered(ids);
    if (!recurs(distinct.length) || bySite(places, positions).differing > 1 + 0.02 * lines.length) return false;
    const [times, filled] = [variety(time), countDistinct(ids, columns[time])];
    if (chosen || (known && !keyed && filled >= 1.5 * distinct.length)) return true;
    const isComplete = (kind: number): boolean =>
      countDistinct(ids, columns[time], columns[kind]) > 0.95 * lines.length;
    return (
      recurs(times) &&
      filled > 0.15 * distinct.length * times &&
      (filled > 0.8 * lines.length || kinds.some(isComplete))
    );
  }

  const unnamed = keyed && !chosen ? [] : labels.map(({ at }) => at);
  const candidates = roles.id === undefined ? [...new Set([...named, ...unnamed])] : [roles.id];
  const isKnown = (at: number): boolean => at === roles.id || positions.length > 0 || named.includes(at);
  const id = mostVaried(candidates.filter((at) => at !== time && isSite(columns[at], isKnown(at))));
  return id !== undefined || (roles.id === undefined && !keyed && isSite(positions, false)) ? { id, time } : undefined;
}
