import { idTable, type Network } from '../graph/network';
import type { Checked } from '../sampling/sampler';

/** What the analyst said about one node. A node has at most one answer. */
export interface Answer {
  /** The node's id, so that the answer outlives a newer import of the graph. */
  id: string;
  status: 'answered' | 'skipped' | 'uncheckable';
  /** A number under the goal *values*, else the name of a class. Present when the status is `answered`. */
  label?: number | string;
  /** Milliseconds since 1970. */
  time: number;
  note?: string;
}

/** The answered nodes that the network still has, in the order of answering, with each class as its index. */
export function checkedNodes(
  { answers, classes }: { answers: readonly Answer[]; classes: readonly string[] },
  network: Pick<Network, 'ids'>,
): Checked[] {
  if (answers.length === 0) return [];
  const nodes = idTable(network);
  const classIndices = new Map(classes.map((name, index) => [name, index]));
  const checked: Checked[] = [];
  for (const { id, status, label } of answers) {
    const node = nodes.get(id);
    if (status !== 'answered' || node === undefined) continue;
    checked.push({ node, label: typeof label === 'string' ? classIndices.get(label) : label });
  }
  return checked;
}
