import { weightedDegrees, type Graph } from '../graph/graph';
import { scaleRows, type Dense } from '../linalg/dense';
import type { Engine } from '../linalg/engine';
import { sparseTimes } from '../linalg/products';
import { recur } from '../linalg/recurrence';
import type { Monitor } from '../monitor';

export interface Diffusion {
  /** The share of a node's own row that each round puts back. */
  readonly restart: number;
  readonly rounds: number;
}

/**
 * Rounds of Y ← restart · X + (1 − restart) · WY, where W averages over a node and its neighbours: personalised
 * PageRank. A node counts as much as its average link, so the result does not depend on the weights' unit.
 */
export function diffuse(
  engine: Engine,
  graph: Graph,
  own: Dense,
  { restart, rounds }: Diffusion,
  monitor: Monitor,
): Dense {
  const { offsets, indices } = graph;
  const degrees = weightedDegrees(graph);
  const [values, diagonal] = [new Float64Array(indices.length), new Float64Array(own.rows)];
  for (let node = 0; node < own.rows; node++) {
    const loop = degrees[node] / (offsets[node + 1] - offsets[node]) || 1;
    const share = (1 - restart) / (degrees[node] + loop);
    diagonal[node] = share * loop;
    for (let at = offsets[node]; at < offsets[node + 1]; at++) values[at] = share * graph.values[at];
  }
  const matrix = { offsets, indices, values, diagonal };
  return recur(engine, own, { matrix, steps: rounds, from: 'start', share: restart }, monitor);
}

/** Each node's weighted mean of its neighbours' rows; zero for a node without any. */
export function neighbourMeans(engine: Engine, graph: Graph, own: Dense): Dense {
  return scaleRows(
    sparseTimes(engine, graph, own),
    weightedDegrees(graph).map((degree) => degree && 1 / degree),
  );
}
