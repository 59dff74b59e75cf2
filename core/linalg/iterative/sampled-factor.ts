import { bisectLeft } from 'd3-array';
import type { Monitor } from '../../monitor';
import { createRandom } from '../../random';
import { toOrdering } from '../cholesky/elimination-tree';
import { multiply, type SparseRows, type SymmetricMatrix } from '../sparse';
import { Multigraph } from './multigraph';

/**
 * A ≈ (D − W) D⁻¹ (D − W)ᵀ for a Stieltjes matrix, with little fill. Row k holds the column of W for the k-th node
 * to be eliminated.
 */
export interface SampledFactor extends SparseRows {
  readonly order: Int32Array;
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
  return inOrderOfNodes({
    order,
    offsets,
    indices: Int32Array.from(indices),
    values: Float64Array.from(values),
    balance,
  });
}

/**
 * The same factor with each step as close to its node's own place as the steps that it waits for allow. Lowest degree
 * first jumps all over a mesh, so that nearly every entry would miss the cache.
 */
function inOrderOfNodes(factor: SampledFactor): SampledFactor {
  const { place } = toOrdering(factor.order);
  const { offsets, indices } = factor;
  const waits = new Int32Array(place.length);
  for (let at = 0; at < indices.length; at++) waits[indices[at]]++;
  const order = new Int32Array(place.length);
  for (let next = 0, placed = 0, released = 0; next < place.length; next++) {
    if (waits[next] === 0) order[placed++] = next;
    for (; released < placed; released++) {
      const step = place[order[released]];
      for (let at = offsets[step]; at < offsets[step + 1]; at++) {
        if (--waits[indices[at]] === 0 && indices[at] <= next) order[placed++] = indices[at];
      }
    }
  }
  const sorted = {
    ...factor,
    order,
    offsets: offsets.slice(),
    indices: indices.slice(),
    values: factor.values.slice(),
  };
  for (let step = 0, used = 0; step < order.length; sorted.offsets[++step] = used) {
    const former = place[order[step]];
    for (let at = offsets[former]; at < offsets[former + 1]; at++, used++) {
      sorted.indices[used] = indices[at];
      sorted.values[used] = factor.values[at];
    }
  }
  return sorted;
}

/** D, for the matrix with another diagonal. Observations thus need no new factor: only their surplus is passed on. */
export function pivotsOf(factor: SampledFactor, matrix: SymmetricMatrix): Float64Array {
  const { order, offsets, indices, values, balance } = factor;
  const surplus = surplusOf(matrix, balance);
  const pivots = new Float64Array(order.length);
  for (let step = 0; step < order.length; step++) {
    const node = order[step];
    let pivot = surplus[node];
    for (let at = offsets[step]; at < offsets[step + 1]; at++)
      pivot += values[at] * balance[node] * balance[indices[at]];
    const passed = (balance[node] * surplus[node]) / pivot;
    for (let at = offsets[step]; at < offsets[step + 1]; at++) {
      surplus[indices[at]] += values[at] * balance[indices[at]] * passed;
    }
    // A surplus that is lost in rounding leaves a component's last node without a pivot.
    pivots[node] = pivot > 0 ? pivot / balance[node] ** 2 : matrix.diagonal[node];
  }
  return pivots;
}

function surplusOf(matrix: SymmetricMatrix, balance: Float64Array): Float64Array {
  return multiply(matrix, balance).map((pull, node) => Math.max(0, pull) * balance[node]);
}
