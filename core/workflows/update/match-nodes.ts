import { IdMatcher } from '../../formats/ids';
import { idTable } from '../../graph/network';
import type { NodeRows } from '../../graph/node-rows';
import { matchRows } from './match-rows';

/** One version of a graph's nodes. */
export interface Version {
  rows: NodeRows;
  /** Its ids only count the rows of its file. */
  numbered?: boolean;
}

/** @returns for each earlier node its later one, or −1 */
export function matchNodes(earlier: Version, later: Version): Int32Array {
  if (!earlier.numbered && !later.numbered) return matchIds(earlier.rows, later.rows);
  return matchRows(withIdColumn(earlier, later.rows), withIdColumn(later, earlier.rows));
}

/** So many rows under other numbers are no coincidence. */
const FEWEST_MOVED = 3;

/** Whether ids that count the rows were given out afresh, as an export does with fid or OBJECTID. */
export function wereRenumbered(earlier: NodeRows, later: NodeRows): boolean {
  const counts = ({ ids }: NodeRows): boolean => ids.every((id, row) => id === String(row + Number(ids[0])));
  if (!counts(earlier) || !counts(later)) return false;
  const found = Array.from(matchRows(earlier, later), (match) => later.ids[match]);
  const moved = found.filter((id, row) => id !== undefined && id !== earlier.ids[row]).length;
  return moved >= FEWEST_MOVED && 2 * found.filter(Boolean).length > found.length;
}

/** The id of a row that only an earlier file had. Its bare number would name another row. */
export function strandedId(id: string, file = 'the earlier graph'): string {
  return `${id} in ${file}`;
}

/** By id, or by what a spreadsheet leaves of 007 if it has left no such id as it was. */
function matchIds(earlier: NodeRows, later: NodeRows): Int32Array {
  const table = idTable(later);
  const matches = Int32Array.from(earlier.ids, (id) => table.get(id) ?? -1);
  const isPadded = (id: string): boolean => /^0\d+$/.test(id);
  const stripped = [earlier, later].map(({ ids }) => !ids.some(isPadded));
  if (stripped[0] === stripped[1]) return matches;
  const [bare, padded] = stripped[0] ? [earlier, later] : [later, earlier];
  const matcher = new IdMatcher(padded);
  bare.ids.forEach((id, node) => {
    const other = matcher.find(id);
    if (other === undefined) return;
    if (stripped[0]) matches[node] = other;
    else matches[other] = node;
  });
  return matches;
}

/** Names that serve as ids in one version are a column in another, in which one of them repeats. */
function withIdColumn({ rows, numbered }: Version, other: NodeRows): NodeRows {
  if (numbered) return rows;
  const own = new Set(rows.attributes.map(({ name }) => name));
  const column = other.attributes.find(({ name, values }) => {
    if (own.has(name)) return false;
    const known = Array.from(values, String).filter((cell) => idTable(rows).has(cell));
    return new Set(known).size > Math.min(values.length, rows.ids.length) / 2;
  });
  return column
    ? { ...rows, attributes: [...rows.attributes, { name: column.name, kind: 'text', values: rows.ids }] }
    : rows;
}
