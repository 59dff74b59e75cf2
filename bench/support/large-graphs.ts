import { bisectLeft, cumsum } from 'd3-array';
import { graphFromEnds } from '../../core/graph/generators';
import type { Graph } from '../../core/graph/graph';
import { createRandom } from '../../core/random';

/** side³ nodes, each linked to its six neighbours. */
export function cubeGraph(side: number): Graph {
  const ends: number[] = [];
  for (let node = 0; node < side ** 3; node++) {
    for (const step of [1, side, side ** 2])
      if (Math.floor(node / step) % side < side - 1) ends.push(node, node + step);
  }
  return graphFromEnds(side ** 3, ends);
}

/** Each node is linked to four that are drawn with probability ∝ rank^−0.6. */
export function powerLawGraph(size: number): Graph {
  const random = createRandom(1);
  const totals = cumsum(Array.from({ length: size }, (_, rank) => (rank + 1) ** -0.6));
  const ends: number[] = [];
  for (let link = 0; link < 4 * size; link++) {
    const other = bisectLeft(totals, random() * totals[size - 1]);
    if (other !== link >> 2) ends.push(link >> 2, other);
  }
  return graphFromEnds(size, ends);
}
