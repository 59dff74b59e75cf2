import { normalQuantile, studentQuantile } from '../linalg/distributions';
import { sum } from '../linalg/vectors';
import { randomIndex, type Random } from '../random';

/** An audited node. The prediction must have been made without that node's own answer. */
export interface Outcome {
  readonly predicted: number;
  readonly actual: number;
}

export interface Audit {
  readonly count: number;
  readonly estimate: number;
  readonly lower: number;
  readonly upper: number;
  readonly level: 0.95;
}

/** A uniform sample without replacement, in random order, so that any prefix of it is one too. */
export function drawAudit(eligible: Uint8Array, size: number, random: Random): number[] {
  const nodes = Int32Array.from(eligible.keys()).filter((node) => eligible[node] > 0);
  return Array.from({ length: Math.min(size, nodes.length) }, (_, drawn) => {
    const at = drawn + randomIndex(random, nodes.length - drawn);
    const node = nodes[at];
    nodes[at] = nodes[drawn];
    return node;
  });
}

/** The share of right predictions among the `population` nodes that were sampled from, with Wilson's interval. */
export function auditAccuracy(outcomes: readonly Outcome[], population = Infinity): Audit | undefined {
  const count = outcomes.length;
  if (count === 0) return undefined;
  const estimate = outcomes.filter(({ predicted, actual }) => predicted === actual).length / count;
  const pull = (normalQuantile(0.975) ** 2 * unsampledShare(count, population)) / count;
  const centre = (estimate + pull / 2) / (1 + pull);
  const halfWidth = Math.sqrt(pull * estimate * (1 - estimate) + pull ** 2 / 4) / (1 + pull);
  const lower = Math.max(0, Math.min(estimate, centre - halfWidth));
  const upper = Math.min(1, Math.max(estimate, centre + halfWidth));
  return { count, estimate, lower, upper, level: 0.95 };
}

/**
 * The root of the unbiased mean squared error. Squares are skewed, so the interval is symmetric in their logarithm,
 * and their variance is taken as at least that of normal errors: small samples mostly miss the large ones.
 */
export function auditError(outcomes: readonly Outcome[], population = Infinity): Audit | undefined {
  const count = outcomes.length;
  if (count === 0) return undefined;
  const squares = outcomes.map(({ predicted, actual }) => (predicted - actual) ** 2);
  const meanSquare = sum(squares) / count;
  const scatter = meanSquare > 0 ? sum(squares.map((square) => (square / meanSquare - 1) ** 2)) : 0;
  const relativeVariance = Math.max(2, scatter / Math.max(1, count - 1));
  const logError = Math.sqrt((relativeVariance * unsampledShare(count, population)) / count);
  const factor = Math.exp((studentQuantile(0.975, Math.max(2, count - 1)) * logError) / 2);
  const estimate = Math.sqrt(meanSquare);
  return { count, estimate, lower: estimate / factor, upper: estimate * factor, level: 0.95 };
}

/** The finite-population correction: an audit of every node leaves no doubt. */
function unsampledShare(count: number, population: number): number {
  return count >= population ? 0 : 1 - (count - 1) / (population - 1);
}
