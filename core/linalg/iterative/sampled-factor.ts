import { bisectLeft } from 'd3-array';
import type { Monitor } from '../../monitor';
import { createRandom } from '../../random';
import { toOrdering, type Ordering } from '../cholesky/elimination-tree';
import { multiply, transpose, type SparseRows, type SymmetricMatrix } from '../sparse';
import { Multigraph } from './multigraph';
import { cutWaves, type Waves } from './waves';

/** A ≈ (D − W) D⁻¹ (D − W)ᵀ for a Stieltjes matrix, with little fill. W is numbered by the steps of the elimination. */
export interface SampledFactor extends Ordering, Waves {
  /** The columns of W, and its rows. */
  readonly later: SparseRows;
  readonly earlier: SparseRows;
  /** A positive u with Au ≥ 0. Scaled by it, A is a graph's Laplacian plus a diagonal surplus. */
  readonly balance: Float64Array;
}

/**
 * Gaussian elimination, lowest degree first, in which the clique among a node's neighbours is replaced by a random
 * tree with the same expected weights (Kyng and Sachdeva 2016).
 */
export function sampleFactor(matrix: SymmetricMatrix, balance: Float64Array, monitor: Monitor): SampledFactor {
  const size = balance.length;
  const graph = new Multigraph(matrix, balance);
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
  const waves = cutWaves(order, columns);
  const ordering = toOrdering(waves.order);
  const byLater = transpose({ ...columns, indices: columns.indices.map((node) => ordering.place[node]) }, size);
  const later = transpose({ ...byLater, indices: byLater.indices.map((step) => ordering.place[order[step]]) }, size);
  return { ...waves, ...ordering, later, earlier: transpose(later, size), balance };
}

/** D by step, for the matrix with another diagonal. Observations thus need no new factor: only their surplus is passed on. */
export function pivotsOf(factor: SampledFactor, matrix: SymmetricMatrix): Float64Array {
  const { order } = factor;
  const { offsets, indices, values } = factor.later;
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

function inOrder(values: Float64Array, order: Int32Array): Float64Array {
  const ordered = new Float64Array(order.length);
  for (let step = 0; step < order.length; step++) ordered[step] = values[order[step]];
  return ordered;
}

function surplusOf(matrix: SymmetricMatrix, balance: Float64Array): Float64Array {
  return multiply(matrix, balance).map((pull, node) => Math.max(0, pull) * balance[node]);
}
