import { unpack, type InputFile } from '../../formats/bytes';
import { IdMatcher } from '../../formats/ids';
import { Refusal } from '../../formats/problems';
import { findIdColumn } from '../../formats/table/roles/id';
import { findEndpoints, findRole } from '../../formats/table/names';
import { openTable } from '../../formats/table/table';
import type { Network } from '../../graph/network';

export type TableKind = 'labels' | 'nodes';

/**
 * What a file is if it has one row for each of some of the network's nodes, and so is no graph.
 * @param graphColumns the header of the table that the network was itself made from, if any
 */
export async function recogniseTable(
  file: InputFile,
  network: Network,
  graphColumns: readonly string[] = [],
): Promise<TableKind | undefined> {
  const matcher = new IdMatcher(network);
  let table;
  try {
    table = await openTable(await unpack(file), {}, { isId: matcher.has });
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
  const { header, sample, headerRow } = table;
  if (header.length < 2 || findEndpoints(header)) return undefined;
  const namesNodes = (column: number): boolean =>
    sample.filter(({ cells }) => matcher.has(cells[column] ?? '')).length > sample.length / 2;
  const id = findIdColumn(table, undefined, matcher.has);
  if (!namesNodes(id) || findRole([header[id]], 'label') !== undefined) return undefined;
  // A form that was sent out has the network's columns too, after its own.
  const label = findRole(header.with(id, ''), 'label');
  const isOwn = (name: string): boolean =>
    [...graphColumns, ...network.attributes.map((own) => own.name)].includes(name);
  if (label !== undefined && !isOwn(header[label])) return 'labels';
  if (
    graphColumns.length > 0 &&
    graphColumns.filter((name) => name && header.includes(name)).length > Math.max(1, graphColumns.length / 2)
  )
    return undefined;
  if (findRole(header, 'id') === id) return 'nodes';
  if ([...header.keys()].some((column) => column !== id && namesNodes(column))) return undefined;
  if (new Set(sample.map(({ cells }) => cells[id])).size < sample.length) return undefined;
  return headerRow === 0 ? (header.length === 2 ? 'labels' : undefined) : 'nodes';
}
