import { indicesOfLargest } from '../../linalg/largest';
import { hasNoPositiveLinks } from '../../linalg/sparse';
import type { Design } from './design';
import type { Limits } from '../limits';
import type { Problem } from '../problem';

/** Why the objective may not be supermodular, if it may not. */
export function missingGuarantee({ model, measurements, posterior }: Problem): string | undefined {
  if (posterior) return "No guarantee applies: it needs the paper's method, on links alone.";
  if (measurements?.offsets.some((offset, row) => row > 0 && offset - measurements.offsets[row - 1] > 1)) {
    return 'No guarantee applies: measurements that combine several nodes can be worth more together than apart.';
  }
  if (model.priorMatrix && !hasNoPositiveLinks(model.priorMatrix)) {
    return 'No guarantee applies: the prior has positive entries off its diagonal, so it is not a Stieltjes matrix.';
  }
  return undefined;
}

/**
 * Supermodularity makes gains shrink as a set grows, so for any set S that holds the required picks, the optimum has
 * f* ≥ f(S) − the most that the gains at S can add up to within the limits.
 */
export class LowerBound {
  /** The best bound so far. */
  value = 0;
  private readonly others: Uint8Array;
  private readonly money: number;
  private rates?: Float64Array;

  /** For limits from which only the required picks have been taken. */
  constructor(private readonly limits: Limits) {
    // Only a cap makes candidates ineligible that the optimum may still hold.
    this.others = limits.costs ? limits.open.slice() : limits.eligible;
    this.money = limits.cap - limits.spent;
  }

  taken(candidate: number): void {
    this.others[candidate] = 0;
  }

  /** Takes in the bound from the design as it stands, for plans of that many picks, the required ones included. */
  tighten(design: Design, picks: number): void {
    if (design.objective === Infinity) return;
    const slots = picks - this.limits.required.length;
    const gains = design.gains(this.others);
    const most = Math.min(gains.sumOfLargest(slots), this.fractionalKnapsack(gains.values, slots));
    this.value = Math.max(this.value, design.objective - most);
  }

  /** The most that the money buys if part of a candidate can be bought. */
  private fractionalKnapsack(gains: Float64Array, slots: number): number {
    const { costs } = this.limits;
    if (!costs) return Infinity;
    const rates = (this.rates ??= new Float64Array(gains.length));
    for (let candidate = 0; candidate < rates.length; candidate++)
      rates[candidate] = gains[candidate] / costs[candidate];
    let money = this.money;
    let total = 0;
    let rate = 0;
    for (const candidate of indicesOfLargest(rates, 4 * slots)) {
      rate = rates[candidate];
      if (costs[candidate] >= money) break;
      money -= costs[candidate];
      total += gains[candidate];
    }
    // No candidate further down the list has a better rate.
    return total + rate * money;
  }
}
