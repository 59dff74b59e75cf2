import type { SparseRows, SparseVector } from '../linalg/sparse';
import { sum } from '../linalg/vectors';
import { concatenate } from './arrays';
import { mean, meanSquare } from '../linalg/statistics';
import { pooledFloats, pooledLess } from './pool';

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
  const rate = pooledFloats(nodes);
  const meanLinks = pooledFloats(nodes);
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
  const counts = pooledFloats(nodes).fill(count);
  const meanWeight = sum(links.values) / Math.max(1, links.values.length);
  const level = mean(values);
  return {
    count,
    mean: level,
    variance: meanSquare(pooledLess(values, level)),
    rate,
    meanLinks,
    counts,
    maxWeight,
    meanWeight,
  };
}

export interface Example {
  readonly links: SparseVector;
  readonly value: number;
}

/**
 * Takes in more arrivals, with one pass over the nodes. Before each the past fades by the factor `memory`:
 * n ← γn + 1, mean ← mean + δ/n. Links to nodes that the statistics lack are left out.
 */
export function absorb(past: ArrivalStatistics, examples: readonly Example[], memory: number): ArrivalStatistics {
  let { count, mean, variance } = past;
  let gained = 0;
  for (const { value } of examples) {
    const surprise = value - mean;
    count = memory * count + 1;
    gained = memory * gained + 1;
    mean += surprise / count;
    variance += (surprise * (value - mean) - variance) / count;
  }
  const fading = memory ** examples.length;
  const counts = past.counts.map((own) => fading * own + gained);
  const diluted = (old: number, node: number): number => old - (old * gained) / counts[node];
  const [rate, meanLinks] = [past.rate.map(diluted), past.meanLinks.map(diluted)];
  examples.forEach(({ links }, t) => {
    const weight = memory ** (examples.length - 1 - t);
    for (let at = 0; at < links.indices.length; at++) {
      const node = links.indices[at];
      if (node >= counts.length) continue;
      rate[node] += weight / counts[node];
      meanLinks[node] += (weight * links.values[at]) / counts[node];
    }
  });
  return { ...past, count, mean, variance, counts, rate, meanLinks };
}

/** A node that has just joined is taken to be as attractive as the average one, on the strength of one arrival. */
export function withNewNodes(past: ArrivalStatistics, added: number): ArrivalStatistics {
  const rate = mean(past.rate);
  const extended = (old: Float64Array, value: number): Float64Array =>
    concatenate([old, new Float64Array(added).fill(value)]);
  return {
    ...past,
    rate: extended(past.rate, rate),
    meanLinks: extended(past.meanLinks, past.meanWeight * rate),
    counts: extended(past.counts, 1),
  };
}
