import type { ArrivalStatistics } from './statistics';
import { pooledFloats } from './pool';

/** The newcomer links to node i with probability p_i, independently, and then with weight w_i. */
export interface Attachment {
  readonly p: Float64Array;
  readonly w: Float64Array;
}

/**
 * The cost of an attachment, with e = (w∘p)ᵀz − m and S = Σ z_i² w_i² p_i (1 − p_i):
 *
 *     C = e² + v + S + μ_p Σ (p_i − b̄_i)² + μ_w Σ g_i (w_i − r_i)²
 */
export interface Problem {
  /** What a link of weight 1 from each node adds to the newcomer's value. */
  readonly z: Float64Array;
  readonly mean: number;
  readonly variance: number;
  /** b̄ */
  readonly rate: Float64Array;
  /** g */
  readonly pull: Float64Array;
  /** r */
  readonly target: Float64Array;
  readonly muP: number;
  readonly muW: number;
  readonly maxWeight: number;
}

export interface Penalties {
  readonly muP?: number;
  readonly muW?: number;
}

/** Das and Isufi's cost, averaged over the arrivals. An absent link pulls its weight toward 0. */
export function publishedProblem(z: Float64Array, seen: ArrivalStatistics, penalties: Penalties = {}): Problem {
  const { mean, variance, rate, meanLinks, maxWeight } = seen;
  const { muP = 1, muW = 1 } = penalties;
  const pull = pooledFloats(z.length).fill(1);
  return { z, mean, variance, rate, pull, target: meanLinks, muP, muW, maxWeight };
}

/** Weights are pulled only toward those that were seen, and toward one imagined link of the mean weight. */
export function maskedProblem(z: Float64Array, seen: ArrivalStatistics, penalties: Penalties = {}): Problem {
  const { mean, variance, rate, meanLinks, counts, maxWeight, meanWeight } = seen;
  const pull = pooledFloats(z.length);
  const target = pooledFloats(z.length);
  for (let node = 0; node < z.length; node++) {
    pull[node] = rate[node] + 1 / counts[node];
    target[node] = (meanLinks[node] + meanWeight / counts[node]) / pull[node];
  }
  const scale = seen.count * Math.max(largestSquare(z), 1e-12);
  const { muP = maxWeight ** 2 * scale, muW = scale } = penalties;
  return { z, mean, variance, rate, pull, target, muP, muW, maxWeight };
}

export const problems = { masked: maskedProblem, published: publishedProblem };

function largestSquare(z: Float64Array): number {
  let largest = 0;
  for (let node = 0; node < z.length; node++) largest = Math.max(largest, z[node] * z[node]);
  return largest;
}

/**
 * C is convex in p once μ_p ≥ w_max² max z_i². The Hessian is 2[(w∘z)(w∘z)ᵀ + diag(μ_p − w_i² z_i²)], and its term of
 * rank one helps in a single direction, so the published bound, which subtracts ‖w∘z‖², is too low.
 */
export function convexityBound({ z, maxWeight }: Pick<Problem, 'z' | 'maxWeight'>): number {
  return maxWeight ** 2 * largestSquare(z);
}

/** (w∘p)ᵀz */
export function expectedOutput(z: Float64Array, { p, w }: Attachment): number {
  let total = 0;
  for (let node = 0; node < z.length; node++) total += w[node] * p[node] * z[node];
  return total;
}

/** S, the variance of the output over random draws of the links. */
export function outputVariance(z: Float64Array, { p, w }: Attachment): number {
  let total = 0;
  for (let node = 0; node < z.length; node++) total += (z[node] * w[node]) ** 2 * p[node] * (1 - p[node]);
  return total;
}

export function costOf(problem: Problem, attachment: Attachment): number {
  const { z, rate, pull, target, muP, muW } = problem;
  const { p, w } = attachment;
  let [output, rest] = [0, 0];
  // One pass, since Algorithm 1 asks after every step.
  for (let node = 0; node < z.length; node++) {
    const own = z[node] * w[node];
    output += own * p[node];
    rest += own * own * p[node] * (1 - p[node]);
    rest += muP * (p[node] - rate[node]) ** 2 + muW * pull[node] * (w[node] - target[node]) ** 2;
  }
  return (output - problem.mean) ** 2 + problem.variance + rest;
}

/** ∂C/∂p_i, from the node's own w_i z_i, p_i and μ_p (p_i − b̄_i), and the bias e. */
export function slopeInP(output: number, p: number, strain: number, bias: number): number {
  return output * (2 * bias + output * (1 - 2 * p)) + 2 * strain;
}

/** ∂C/∂w_i, from the node's own z_i, p_i, w_i and μ_w g_i (w_i − r_i), and the bias e. */
export function slopeInW(z: number, p: number, w: number, strain: number, bias: number): number {
  return 2 * (z * p * (bias + z * w * (1 - p)) + strain);
}
