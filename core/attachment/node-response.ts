import { clip } from '../linalg/statistics';
import { slopeInP, type Problem } from './problem';

/** Chebyshev points, which crowd toward 0 and 1, where the minima of a concave stretch lie. */
const GRID = Float64Array.from({ length: 17 }, (_, point) => (1 - Math.cos((Math.PI * point) / 16)) / 2);
const LAST = GRID.length - 1;
const MIDDLE = LAST / 2;
/** Less than the grid tells apart over most of its range. */
const AGREEMENT = 0.02;

/**
 * One node's share of the cost once e² is replaced by 2ηe − η², for a price η:
 *
 *     φ(p, w) = 2η z p w + z² w² p (1 − p) + μ_p (p − b̄)² + k (w − r)²,      k = μ_w g
 *
 * One instance is pointed at each node in turn, so that the loop over nodes allocates nothing.
 */
export class NodeResponse {
  private z = 0.5;
  private rate = 0.5;
  private stiffness = 0.5;
  private target = 0.5;

  constructor(
    private readonly problem: Problem,
    private readonly price: number,
  ) {}

  pointAt(node: number): void {
    const { z, rate, pull, target, muW } = this.problem;
    this.z = z[node];
    this.rate = rate[node];
    this.stiffness = muW * pull[node];
    this.target = target[node];
  }

  /** φ is quadratic in w. */
  bestWeight(p: number): number {
    const { z, stiffness } = this;
    const free = (stiffness * this.target - this.price * z * p) / (z * z * p * (1 - p) + stiffness);
    return clip(free, 0, this.problem.maxWeight);
  }

  /** φ at p and its best weight. */
  share(p: number): number {
    const w = this.bestWeight(p);
    const output = this.z * w;
    const penalty = this.problem.muP * (p - this.rate) ** 2 + this.stiffness * (w - this.target) ** 2;
    return output * p * (2 * this.price + output * (1 - p)) + penalty;
  }

  /** `hint` only speeds the search: the answer at a nearby price is a good one. */
  bestProbability(hint: number): number {
    if (this.isConvex()) return this.refine(hint, 0, 1);
    const left = this.bestGridPoint(0, MIDDLE);
    const right = this.bestGridPoint(MIDDLE + 1, LAST);
    // A half whose best point is at the middle only slopes toward the other.
    if (left === MIDDLE || right === MIDDLE + 1) {
      return this.refineAround(this.share(GRID[left]) <= this.share(GRID[right]) ? left : right);
    }
    const low = this.refineAround(left);
    const high = this.refineAround(right);
    return this.share(low) <= this.share(high) ? low : high;
  }

  /** Given the answers at a lower and a higher price. Where they nearly agree, no other minimum takes over between. */
  bestBetween(one: number, other: number, hint: number): number {
    if (Math.abs(one - other) > AGREEMENT) return this.bestProbability(hint);
    return this.refine(hint, Math.max(0, hint - 2 * AGREEMENT), Math.min(1, hint + 2 * AGREEMENT));
  }

  private refineAround(point: number): number {
    return this.refine(GRID[point], GRID[Math.max(0, point - 1)], GRID[Math.min(LAST, point + 1)]);
  }

  /** Whether φ's Hessian is positive definite all over the box. Then there is one minimum, and no need for the grid. */
  private isConvex(): boolean {
    const { muP, maxWeight } = this.problem;
    const cross = Math.abs(this.price * this.z) + this.z ** 2 * maxWeight;
    return (muP - (this.z * maxWeight) ** 2) * this.stiffness > cross ** 2;
  }

  private bestGridPoint(first: number, last: number): number {
    let best = first;
    let least = Infinity;
    for (let point = first; point <= last; point++) {
      const share = this.share(GRID[point]);
      if (share >= least) continue;
      best = point;
      least = share;
    }
    return best;
  }

  /** Newton's method on p, with w following it, and bisection where a step would leave the bracket. */
  private refine(p: number, low: number, high: number): number {
    const { z, price, stiffness } = this;
    const { muP, maxWeight } = this.problem;
    for (let round = 0; round < 60; round++) {
      const w = this.bestWeight(p);
      const slope = slopeInP(z * w, p, muP * (p - this.rate), price);
      if (slope < 0) low = p;
      if (slope > 0) high = p;
      const cross = w > 0 && w < maxWeight ? price * z + z * z * w * (1 - 2 * p) : 0;
      const bend = 2 * (muP - (z * w) ** 2 - cross ** 2 / (z * z * p * (1 - p) + stiffness));
      const newton = clip(p - slope / bend, 0, 1);
      const next = bend > 0 && newton >= low && newton <= high ? newton : (low + high) / 2;
      // Newton's error is about the square of its last step.
      if (Math.abs(next - p) < (next === newton ? 1e-6 : 1e-10)) return next;
      p = next;
    }
    return p;
  }
}
