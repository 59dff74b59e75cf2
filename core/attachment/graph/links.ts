import { SondeError } from '../../errors';
import type { SparseVector } from '../../linalg/sparse';
import { LARGEST_NUMBER, type Newcomer } from '../data';

/** A newcomer's links as a row. As in an edge list, repeats add up and a weight of 0 is no link. */
export function linksOf({ id, links }: Newcomer, nodeOf: (id: string) => number | undefined): SparseVector {
  const weights = new Map<number, number>();
  for (const link of links) {
    const node = nodeOf(link.id);
    if (node === undefined) {
      const problem = `"${id}" links to the unknown node "${link.id}"`;
      throw new SondeError('invalid-input', `${problem}. Correct the id, or leave the link out.`);
    }
    if (!(link.weight >= 0 && link.weight <= LARGEST_NUMBER)) {
      const problem = `The link from "${id}" to "${link.id}" has the weight ${link.weight}`;
      throw new SondeError('invalid-input', `${problem}. A weight is a number from 0 to ${LARGEST_NUMBER}.`);
    }
    if (link.weight > 0) weights.set(node, (weights.get(node) ?? 0) + link.weight);
  }
  const indices = [...weights.keys()].sort((a, b) => a - b);
  return { indices, values: indices.map((node) => weights.get(node)!) };
}
