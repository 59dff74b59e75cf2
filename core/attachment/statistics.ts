import type { SparseRows, SparseVector } from '../linalg/sparse';
import { sum } from '../linalg/vectors';
import { concatenate } from './arrays';
import { mean, variance } from './averages';

/** All that the cost needs to know of the arrivals so far, so that a step of training never reads one. */
export interface ArrivalStatistics {
  /** n, which forgetting holds below the number of arrivals. */
  readonly count: number;
  /** m and v, of the centred values. */
  readonly mean: number;
  readonly variance: number;
  /** b̄: how often each node was linked to. */
  readonly rate: Float64Array;
  /** ā: each node's mean weight, counting an absent link as 0. */
  readonly meanLinks: Float64Array;
  /** Each node's own n, which is less than `count` for a node that joined late. */
  readonly counts: Float64Array;
  /** w_max and ω, both 0 when no link was seen. */
  readonly maxWeight: number;
  readonly meanWeight: number;
}

/** One pass over the arrivals: a row of `links` and a centred value for each. */
export function summarize(links: SparseRows, values: Float64Array, nodes: number): ArrivalStatistics {
  const count = values.length;
  const rate = new Float64Array(nodes);
  const meanLinks = new Float64Array(nodes);
  let maxWeight = 0;
  for (let at = 0; at < links.indices.length; at++) {
    rate[links.indices[at]] += 1;
    meanLinks[links.indices[at]] += links.values[at];
    maxWeight = Math.max(maxWeight, links.values[at]);
  }
  for (let node = 0; node < nodes; node++) {
    rate[node] /= count;
    meanLinks[node] /= count;
  }
  const counts = new Float64Array(nodes).fill(count);
  const meanWeight = sum(links.values) / Math.max(1, links.values.length);
  return { count, mean: mean(values), variance: variance(values), rate, meanLinks, counts, maxWeight, meanWeight };
}

/** Takes in one more arrival, after the past has faded by the factor `memory`: n ← γn + 1, mean ← mean + δ/n. */
export function absorb(past: ArrivalStatistics, links: SparseVector, value: number, memory: number): ArrivalStatistics {
  const count = memory * past.count + 1;
  const surprise = value - past.mean;
  const newMean = past.mean + surprise / count;
  const counts = past.counts.map((own) => memory * own + 1);
  const rate = past.rate.map((old, node) => old - old / counts[node]);
  const meanLinks = past.meanLinks.map((old, node) => old - old / counts[node]);
  for (let at = 0; at < links.indices.length; at++) {
    const node = links.indices[at];
    rate[node] += 1 / counts[node];
    meanLinks[node] += links.values[at] / counts[node];
  }
  const newVariance = past.variance + (surprise * (value - newMean) - past.variance) / count;
  return { ...past, count, mean: newMean, variance: newVariance, counts, rate, meanLinks };
}

/** A node that has just joined is taken to be as attractive as the average one, on the strength of one arrival. */
export function withNewNode(past: ArrivalStatistics): ArrivalStatistics {
  const rate = mean(past.rate);
  return {
    ...past,
    rate: concatenate([past.rate, [rate]]),
    meanLinks: concatenate([past.meanLinks, [past.meanWeight * rate]]),
    counts: concatenate([past.counts, [1]]),
  };
}
