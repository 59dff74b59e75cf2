import { bisectLeft } from 'd3-array';
import type { Monitor } from '../../monitor';
import { createRandom } from '../../random';
import type { Engine } from '../engine';
import { ResidentVectors } from '../resident-vectors';
import { multiply, type SymmetricMatrix } from '../sparse';
import { Multigraph } from './multigraph';
import { inOrder, triangleOf, type Triangle } from './triangle';

/** A ≈ (D − W) D⁻¹ (D − W)ᵀ for a Stieltjes matrix, with little fill. */
export interface SampledFactor {
  readonly triangle: Triangle;
  /** A positive u with Au ≥ 0. Scaled by it, A is a graph's Laplacian plus a diagonal surplus. */
  readonly balance: Float64Array;
}

/**
 * Gaussian elimination, lowest degree first, in which the clique among a node's neighbours is replaced by a random
 * tree with the same expected weights (Kyng and Sachdeva 2016).
 */
export function sampleFactor(
  engine: Engine,
  matrix: SymmetricMatrix,
  balance: Float64Array,
  monitor: Monitor,
): SampledFactor {
  const size = balance.length;
  using memory = new ResidentVectors(engine);
  const graph = new Multigraph(memory, matrix, balance);
  const surplus = surplusOf(matrix, balance);
  const random = createRandom(0);
  const order = new Int32Array(size);
  const offsets = new Int32Array(size + 1);
  const indices: number[] = [];
  const values: number[] = [];
  for (let step = 0; step < size; step++) {
    if (step % 4096 === 0) {
      monitor.progress('Preparing the solver', step / size);
      monitor.checkpoint();
    }
    const { node, links } = graph.takeLowest();
    const totals: number[] = [];
    let total = 0;
    for (const link of links) totals.push((total += graph.weightOf(link)));
    const pivot = total + surplus[node];
    for (let at = 0; at < links.length; at++) {
      const [neighbour, weight] = [graph.ends[links[at]], graph.weightOf(links[at])];
      indices.push(neighbour);
      values.push(weight / (balance[node] * balance[neighbour]));
      surplus[neighbour] += (weight * surplus[node]) / pivot;
      const heavier = total - totals[at];
      if (at === links.length - 1) graph.remove(links[at]);
      else {
        const partner = links[bisectLeft(totals, totals[at] + random() * heavier, at + 1, totals.length - 1)];
        graph.reconnect(links[at], graph.ends[partner], (weight * heavier) / pivot);
      }
    }
    order[step] = node;
    offsets[step + 1] = indices.length;
  }
  const columns = { offsets, indices: Int32Array.from(indices), values: Float64Array.from(values) };
  return { triangle: triangleOf(order, columns), balance };
}

/** D by step, for the matrix with another diagonal. Observations thus need no new factor: only their surplus is passed on. */
export function pivotsOf(factor: SampledFactor, matrix: SymmetricMatrix): Float64Array {
  const { order } = factor.triangle;
  const { offsets, indices, values } = factor.triangle.later;
  const [surplus, balance] = [surplusOf(matrix, factor.balance), factor.balance].map((byNode) =>
    inOrder(byNode, order),
  );
  const pivots = new Float64Array(order.length);
  for (let step = 0; step < order.length; step++) {
    let pivot = surplus[step];
    for (let at = offsets[step]; at < offsets[step + 1]; at++)
      pivot += values[at] * balance[step] * balance[indices[at]];
    const passed = (balance[step] * surplus[step]) / pivot;
    for (let at = offsets[step]; at < offsets[step + 1]; at++) {
      surplus[indices[at]] += values[at] * balance[indices[at]] * passed;
    }
    // A surplus that is lost in rounding leaves a component's last node without a pivot.
    pivots[step] = pivot > 0 ? pivot / balance[step] ** 2 : matrix.diagonal[order[step]];
  }
  return pivots;
}

function surplusOf(matrix: SymmetricMatrix, balance: Float64Array): Float64Array {
  return multiply(matrix, balance).map((pull, node) => Math.max(0, pull) * balance[node]);
}
