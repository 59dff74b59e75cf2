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
  /** A link counts by 1 / (own degree ^ (1 − p) · the other end's ^ p). At 0 that is an average, and at 1 its transpose. */
  readonly power?: number;
}

/**
 * Rounds of Y ← restart · X + (1 − restart) · WY, where W averages over a node and its neighbours: personalised
 * PageRank. A node counts as much as its average link, so the result does not depend on the weights' unit.
 */
export function diffuse(
  engine: Engine,
  graph: Graph,
  own: Dense,
  { restart, rounds, power = 0 }: Diffusion,
  monitor: Monitor,
): Dense {
  const { offsets, indices } = graph;
  const degrees = weightedDegrees(graph);
  const [values, diagonal] = [new Float64Array(indices.length), new Float64Array(own.rows)];
  const loops = degrees.map((degree, node) => degree / (offsets[node + 1] - offsets[node]) || 1);
  const others = degrees.map((degree, node) => (degree + loops[node]) ** -power);
  for (let node = 0; node < own.rows; node++) {
    const share = (1 - restart) / (degrees[node] + loops[node]) / others[node];
    diagonal[node] = share * loops[node] * others[node];
    for (let at = offsets[node]; at < offsets[node + 1]; at++)
      values[at] = share * graph.values[at] * others[indices[at]];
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
