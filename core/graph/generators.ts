import { randomIndex, type Random } from '../random';
import { graphFromEdges, type Graph } from './graph';

/** A graph with unit weights from its edges' ends, listed as source, target, source, target… */
export function graphFromEnds(size: number, ends: readonly number[]): Graph {
  const count = ends.length / 2;
  return graphFromEdges(size, {
    sources: Int32Array.from({ length: count }, (_, edge) => ends[2 * edge]),
    targets: Int32Array.from({ length: count }, (_, edge) => ends[2 * edge + 1]),
    weights: new Float64Array(count).fill(1),
  });
}

/** Node y · width + x is joined to its four neighbours. */
export function gridGraph(width: number, height: number): Graph {
  const ends: number[] = [];
  for (let node = 0; node < width * height; node++) {
    if ((node + 1) % width > 0) ends.push(node, node + 1);
    if (node + width < width * height) ends.push(node, node + width);
  }
  return graphFromEnds(width * height, ends);
}

/** Each pair is joined with the given probability. Gaps between edges are drawn, so the cost is O(nodes + edges). */
export function erdosRenyiGraph(size: number, probability: number, random: Random): Graph {
  const ends: number[] = [];
  for (let node = 1, other = -1; node < size && probability > 0;) {
    other += 1 + Math.floor(Math.log(1 - random()) / Math.log(1 - probability));
    while (other >= node && node < size) other -= node++;
    if (node < size) ends.push(node, other);
  }
  return graphFromEnds(size, ends);
}

/** Grows from a clique of `links` + 1 nodes; each new node joins `links` others, drawn in proportion to degree. */
export function barabasiAlbertGraph(size: number, links: number, random: Random): Graph {
  const ends: number[] = [];
  for (let node = 1; node < size; node++) {
    const chosen = new Set<number>();
    while (chosen.size < Math.min(node, links)) {
      chosen.add(node <= links ? chosen.size : ends[randomIndex(random, ends.length)]);
    }
    for (const other of chosen) ends.push(node, other);
  }
  return graphFromEnds(size, ends);
}
