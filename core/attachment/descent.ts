import type { Random } from '../random';
import { expectedOutput, slopeInP, slopeInW, type Attachment, type Problem } from './problem';

export interface Descent {
  readonly steps: number;
  /** λ_p and λ_w. A rate of 0 holds that variable. */
  readonly rateP: number;
  readonly rateW: number;
}

/** The published 1e-5 applies to a sum over arrivals. Above 1/μ the steps would oscillate. */
export function defaultRate({ muP, muW }: Problem, arrivals: number): number {
  return Math.min(1e-5 * arrivals, 0.25 / Math.max(muP, muW));
}

export function randomAttachment({ z, maxWeight }: Problem, random: Random): Attachment {
  return { p: z.map(() => random()), w: z.map(() => maxWeight * random()) };
}

/** Das and Isufi's Algorithm 1: projected gradient steps in p and then in w, O(N) each. `start` is left as it is. */
export function descend(
  problem: Problem,
  start: Attachment,
  { steps, rateP, rateW }: Descent,
  afterStep?: (current: Attachment) => void,
): Attachment {
  const current = { p: start.p.slice(), w: start.w.slice() };
  let output = expectedOutput(problem.z, current);
  for (let step = 0; step < steps; step++) {
    if (rateP > 0) output = stepInP(problem, current, output - problem.mean, rateP);
    if (rateW > 0) output = stepInW(problem, current, output - problem.mean, rateW);
    afterStep?.(current);
  }
  return current;
}

/** A number that decays toward 0 would end among the subnormal ones, where arithmetic is very slow. This rounds it off. */
const FLOOR = 1e-100;

/** Onto [0, most]. About half of all steps end below 0, so a branch there would be mispredicted as often. */
function project(value: number, most: number): number {
  const positive = 0.5 * (value + Math.abs(value)) + FLOOR - FLOOR;
  return positive > most ? most : positive;
}

/** Returns the new (w∘p)ᵀz, which saves the next step a pass. */
function stepInP({ z, rate, muP }: Problem, { p, w }: Attachment, bias: number, stride: number): number {
  let total = 0;
  for (let node = 0; node < z.length; node++) {
    const output = w[node] * z[node];
    const old = p[node];
    const next = project(old - stride * slopeInP(output, old, muP * (old - rate[node]), bias), 1);
    p[node] = next;
    total += output * next;
  }
  return total;
}

function stepInW(problem: Problem, { p, w }: Attachment, bias: number, stride: number): number {
  const { z, pull, target, muW, maxWeight } = problem;
  let total = 0;
  for (let node = 0; node < z.length; node++) {
    const old = w[node];
    const slope = slopeInW(z[node], p[node], old, muW * pull[node] * (old - target[node]), bias);
    const next = project(old - stride * slope, maxWeight);
    w[node] = next;
    total += next * p[node] * z[node];
  }
  return total;
}
