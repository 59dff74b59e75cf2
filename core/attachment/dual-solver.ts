import { NodeResponse } from './node-response';
import { costOf, expectedOutput, type Attachment, type Problem } from './problem';
import { findSignChange } from './root';
import { pooledFloats } from './pool';

export interface DualSolution extends Attachment {
  /** No attachment costs less. */
  readonly lowerBound: number;
}

/**
 * Minimises the cost without a learning rate or a random start. Only e² couples the nodes, and e² is the maximum
 * over η of 2ηe − η², so at a fixed price η each node finds its own best p and w. The right price is the one that
 * equals the bias it causes: a sign change of F(η) = e(η) − η, which falls with slope ≤ −1.
 *
 * @param onBound hears D = Σ min φ_i − 2ηm − η² + v, a lower bound on the cost, at each price tried.
 * @param slack how far the bias may be from its price, where that is more than rounding allows
 */
export function solveDual(problem: Problem, onBound?: (bound: number) => void, slack = 0): DualSolution {
  const { z, mean, variance, maxWeight } = problem;
  let reach = Math.abs(mean) + 1e-12;
  for (let node = 0; node < z.length; node++) reach += Math.abs(z[node]) * maxWeight;
  const tolerance = { price: 1e-9 * reach, excess: Math.max(slack, 1e-9 * reach) };
  // Where the cost is not convex F jumps over 0, and the answers on either side of the jump differ.
  const sides = new Map<boolean, Float64Array>();
  let lowerBound = -Infinity;
  let latest = problem.rate;

  function excess(price: number): number {
    const { p, output, shares } = respond(problem, price, latest, [...sides.values()]);
    latest = p;
    const bound = shares - 2 * price * mean - price ** 2 + variance;
    lowerBound = Math.max(lowerBound, bound);
    onBound?.(bound);
    sides.set(output - mean > price, p);
    return output - mean - price;
  }

  const root = settle(excess, 0, { ...tolerance, price: Math.max(tolerance.price, slack / 20) });
  const balanced = (p: Float64Array): Attachment & { cost: number } => {
    let attachment: Attachment;
    const excessAt = (price: number): number => {
      attachment = withBestWeights(problem, p, price);
      return expectedOutput(z, attachment) - mean - price;
    };
    // The last price tried is the root, or within the tolerance of it.
    settle(excessAt, root, tolerance);
    return { ...attachment!, cost: costOf(problem, attachment!) };
  };
  const first = balanced(latest);
  const other = [...sides.values()].find((p) => p !== latest);
  const second = other && first.cost - lowerBound > Math.max(1e-14 * first.cost, slack ** 2) ? balanced(other) : first;
  const { p, w } = second.cost < first.cost ? second : first;
  return { p, w, lowerBound };
}

/** The root of a function that falls with slope ≤ −1 is no further from a point than its value there is from 0. */
function settle(
  excess: (price: number) => number,
  start: number,
  tolerance: { price: number; excess: number },
): number {
  const blunt = (price: number): number => {
    const value = excess(price);
    return Math.abs(value) <= tolerance.excess ? 0 : value;
  };
  const first = blunt(start);
  return first === 0 ? start : findSignChange(blunt, { x: start, y: first }, start + 1.001 * first, tolerance.price);
}

function respond(
  problem: Problem,
  price: number,
  hints: Float64Array,
  [one, other]: readonly Float64Array[],
): { p: Float64Array; output: number; shares: number } {
  const { z, rate, maxWeight } = problem;
  const response = new NodeResponse(problem, price);
  const p = pooledFloats(z.length);
  let output = 0;
  let shares = 0;
  for (let node = 0; node < z.length; node++) {
    response.pointAt(node);
    if (maxWeight === 0) p[node] = rate[node];
    else
      p[node] = other
        ? response.bestBetween(one[node], other[node], hints[node])
        : response.bestProbability(hints[node]);
    output += response.bestWeight(p[node]) * p[node] * z[node];
    shares += response.share(p[node]);
  }
  return { p, output, shares };
}

function withBestWeights(problem: Problem, p: Float64Array, price: number): Attachment {
  const response = new NodeResponse(problem, price);
  const w = pooledFloats(p.length);
  for (let node = 0; node < p.length; node++) {
    response.pointAt(node);
    w[node] = response.bestWeight(p[node]);
  }
  return { p, w };
}
