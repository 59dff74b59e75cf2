import { SondeError } from '../../errors';
import { edgeCount } from '../../graph/graph';
import { attributeText, idTable, requireAttribute, type Network } from '../../graph/network';
import { fromTriplets, type SparseRows } from '../../linalg/sparse';
import { edgeDifferences, groupAverages } from '../../model/measurements';
import type { MeasurementFile, MeasurementSource } from '../../project/plan';

/** The measurement matrix C. A row's name is to it what an id is to a node: picks and results refer to it. */
export interface Measurements {
  readonly matrix: SparseRows;
  readonly ids: readonly string[];
}

/** `file` is the chunk that a source of that kind points to. */
export function measurementsOf(source: MeasurementSource, network: Network, file?: MeasurementFile): Measurements {
  switch (source.kind) {
    case 'groups':
      return groupsOf(network, source.column);
    case 'edges':
      return edgesOf(network);
    case 'file':
      return rowsOfFile(network, file!, source.name);
  }
}

/** Rows are named "column: value". A node without a value is in no group. */
function groupsOf(network: Network, column: string): Measurements {
  const attribute = requireAttribute(network, column);
  const groups = new Map<string, number>();
  const groupOf = new Int32Array(network.ids.length).map((_, node) => {
    const value = attributeText(attribute, node).trim();
    if (value && !groups.has(value)) groups.set(value, groups.size);
    return groups.get(value) ?? -1;
  });
  if (groups.size === 0)
    throw new SondeError('invalid-input', `The column "${column}" is empty, so it names no groups.`);
  return { matrix: groupAverages(groupOf, groups.size), ids: [...groups.keys()].map((value) => `${column}: ${value}`) };
}

/** Rows are named "a - b", for the value at a less the value at b. */
function edgesOf({ graph, ids }: Network): Measurements {
  if (edgeCount(graph) === 0) throw new SondeError('invalid-input', 'The graph has no edges to measure along.');
  const matrix = edgeDifferences(graph);
  const names = Array.from({ length: edgeCount(graph) }, (_, row) => {
    const [one, other] = [ids[matrix.indices[2 * row]], ids[matrix.indices[2 * row + 1]]];
    return matrix.values[2 * row] > 0 ? `${one} - ${other}` : `${other} - ${one}`;
  });
  return { matrix, ids: names };
}

function rowsOfFile(
  network: Network,
  { names, rows, nodes, weights }: MeasurementFile,
  fileName: string,
): Measurements {
  const table = idTable(network);
  const columns = nodes.map((id) => {
    const node = table.get(id);
    if (node !== undefined) return node;
    throw new SondeError(
      'invalid-input',
      `${fileName} measures node "${id}", which the graph does not have. Load a newer file.`,
    );
  });
  return { matrix: fromTriplets(names.length, network.ids.length, { rows, columns, values: weights }), ids: names };
}
