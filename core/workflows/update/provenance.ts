import { neighboursOf } from '../../graph/graph';
import { attributeText, type Network } from '../../graph/network';
import { rowsAt } from '../../graph/node-rows';
import type { ImportRecord, Provenance } from '../../project/data';

/** For an example, or a project of format 1: what the network itself shows of where its nodes and columns came from. */
export function inferProvenance(
  network: Network,
  source: ImportRecord | undefined,
  admitted: readonly string[],
): Provenance {
  const arrivals = new Set(admitted);
  const fileNodes = network.ids.findLastIndex((id) => !arrivals.has(id)) + 1;
  const absent = rowsAt(network, []);
  if (!source?.nodes) return { fileNodes, tables: [], tableOnly: [], absent };

  // A table of edges has no columns of nodes, so all are then the node table's.
  const { table, nodeTable, layout } = source.report;
  const hasOwnColumns = !table || layout === 'points';
  const columns = network.attributes.filter(({ name }) => !hasOwnColumns || (nodeTable?.header.includes(name) ?? true));
  const isIsolated = (node: number): boolean => !hasOwnColumns && neighboursOf(network.graph, node).length === 0;
  const ids = network.ids.slice(0, fileNodes);
  const listed = ids.filter((_, node) => isIsolated(node) || columns.some((column) => attributeText(column, node)));
  return {
    fileNodes,
    tables: [{ file: source.nodes, columns: columns.map(({ name }) => name), ids: listed }],
    tableOnly: ids.filter((_, node) => isIsolated(node)),
    absent,
  };
}
