import * as z from 'zod';
import { weightedDegrees, type Graph } from '../../graph/graph';
import { multiply } from '../../linalg/sparse';
import type { Monitor } from '../../monitor';
import { parameter } from '../../parameters';
import { sequentialSampler } from '../sequential';

const TOLERANCE = 1e-10;

export const pagerank = sequentialSampler({
  id: 'pagerank',
  title: 'Highest PageRank',
  adaptive: false,
  honours: [],
  parameters: z.object({
    damping: parameter(z.number().gt(0).max(0.999).default(0.85), {
      title: 'Damping',
      description: 'The chance that the walk follows an edge and does not restart.',
    }),
  }),
  picks: ({ pool, model, monitor }, { damping }) => pool.byDescendingScore(pageRank(model.graph, damping, monitor)),
});

/** The fixed point of p ← damping · A D⁻¹p + (1 − damping) / n. A walk on an isolated node always restarts. */
function pageRank(graph: Graph, damping: number, monitor: Monitor): Float64Array {
  const degrees = weightedDegrees(graph);
  const size = degrees.length;
  const rank = new Float64Array(size).fill(1 / size);
  const outflow = new Float64Array(size);
  const inflow = new Float64Array(size);
  for (let change = Infinity; change > TOLERANCE;) {
    monitor.checkpoint();
    let restarting = 1 - damping;
    for (let node = 0; node < size; node++) {
      if (degrees[node] > 0) outflow[node] = rank[node] / degrees[node];
      else restarting += damping * rank[node];
    }
    multiply(graph, outflow, inflow);
    change = 0;
    for (let node = 0; node < size; node++) {
      const next = damping * inflow[node] + restarting / size;
      change += Math.abs(next - rank[node]);
      rank[node] = next;
    }
  }
  return rank;
}
