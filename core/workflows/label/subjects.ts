import { idTable, type Network } from '../../graph/network';
import type { Subject } from '../../project/answers';
import type { MeasurementSource } from '../../project/plan';
import type { Measurements } from '../plan/measurements';

const NODE_PREFIX = 'node: ';

export interface Meaning extends Subject {
  /** −1 for an edge that is named from its other end. */
  sign: number;
  /** The name is a node's id as well, and was taken for the measurement. */
  shadowsNode?: boolean;
}

/** Every name by which a file may refer to a node or a measurement. */
export interface SubjectNames {
  ids: readonly string[];
  meaningOf(index: number): Meaning;
}

/**
 * Beside its own name, a group goes by its bare value and an edge by its ends in the other order. A name means the
 * measurement if it can; "node: 7" always means the node.
 */
export function subjectNames(network: Network, source?: MeasurementSource, measurements?: Measurements): SubjectNames {
  if (!source || !measurements) {
    return { ids: network.ids, meaningOf: (node) => ({ id: network.ids[node], sign: 1 }) };
  }
  const nodes = idTable(network);
  const meanings = new Map<string, Meaning>();
  const offer = (name: string, meaning: Meaning): unknown => meanings.has(name) || meanings.set(name, meaning);
  const offerRow = (name: string, id: string, sign = 1): unknown =>
    offer(name, { id, measurement: true, sign, shadowsNode: nodes.has(name) });

  for (const id of measurements.ids) offerRow(id, id);
  measurements.ids.forEach((id, row) => {
    if (source.kind === 'groups') offerRow(id.slice(`${source.column}: `.length), id);
    if (source.kind !== 'edges') return;
    const { indices, values } = measurements.matrix;
    const [from, to] = values[2 * row] > 0 ? [2 * row, 2 * row + 1] : [2 * row + 1, 2 * row];
    offerRow(`${network.ids[indices[to]]} - ${network.ids[indices[from]]}`, id, -1);
  });
  for (const id of network.ids) offer(id, { id, sign: 1 });
  for (const id of network.ids) offer(nodeName(id), { id, sign: 1 });
  const ids = [...meanings.keys()];
  return { ids, meaningOf: (index) => meanings.get(ids[index])! };
}

/** A node's name in a file that also names measurements. */
export function nodeName(id: string): string {
  return NODE_PREFIX + id;
}
