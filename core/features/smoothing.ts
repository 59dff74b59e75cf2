import { weightedDegrees, type Graph } from '../graph/graph';
import { scaleRows, type Dense } from '../linalg/dense';
import type { Engine } from '../linalg/engine';
import { sparseTimes } from '../linalg/products';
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
  const { rows, columns } = own;
  const { offsets } = graph;
  const degrees = weightedDegrees(graph);
  let result = own;
  for (let round = 0; round < rounds; round++) {
    monitor.checkpoint();
    const [before, next] = [result.values, sparseTimes(engine, graph, result)];
    for (let node = 0; node < rows; node++) {
      const loop = degrees[node] / (offsets[node + 1] - offsets[node]) || 1;
      const share = (1 - restart) / (degrees[node] + loop);
      for (let at = node * columns, end = at + columns; at < end; at++) {
        next.values[at] = restart * own.values[at] + share * (next.values[at] + loop * before[at]);
      }
    }
    result = next;
  }
  return result;
}

/** Each node's weighted mean of its neighbours' rows; zero for a node without any. */
export function neighbourMeans(engine: Engine, graph: Graph, own: Dense): Dense {
  return scaleRows(
    sparseTimes(engine, graph, own),
    weightedDegrees(graph).map((degree) => degree && 1 / degree),
  );
}
