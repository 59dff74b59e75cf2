import { SondeError } from '../errors';
import type { PlanRequest, Selection } from './problem';

/** A sum of costs may pass the cap by rounding: 0.1 + 0.2 fits under 0.3. */
const CAP_SLACK = 1 + 1e-12;

/** What a plan may still pick, as it grows. */
export class Limits {
  /** The required candidates that have not been checked, each once. */
  readonly required: readonly number[];
  /** 1 for the candidates that a plan may add to the required ones. */
  readonly open: Uint8Array;
  /** Those of them that are not yet taken, and that the money left still covers. */
  readonly eligible: Uint8Array;
  /** Each candidate's cost, where a cap makes costs matter. */
  readonly costs?: Float64Array;
  readonly cap: number;
  spent = 0;
  /** Whether the cap has ruled out any candidate. */
  capped = false;
  private taken = 0;

  constructor(
    private readonly request: PlanRequest,
    count: number,
  ) {
    const { allowed, checked, costs, spendingCap, budget } = request;
    const done = new Set(checked.map(({ node }) => node));
    this.required = [...new Set(request.required)].filter((candidate) => !done.has(candidate));
    this.cap = (spendingCap ?? Infinity) * CAP_SLACK;
    if (spendingCap !== undefined) this.costs = costs ?? new Float64Array(count).fill(1);
    this.eligible = allowed ? allowed.map(Math.sign) : new Uint8Array(count).fill(1);
    if (this.required.some((candidate) => !this.eligible[candidate])) {
      throw new SondeError('invalid-input', 'A node is both required and forbidden. Take it off one of the lists.');
    }
    if (this.required.length > budget) {
      const message = `${this.required.length} picks are required, but the budget is ${budget}. Raise the budget.`;
      throw new SondeError('invalid-input', message);
    }
    for (const candidate of done) this.eligible[candidate] = 0;
    for (const candidate of this.required) this.take(candidate);
    if (this.spent > this.cap) {
      const message = `The required picks cost ${this.spent}, more than the cap of ${spendingCap}. Raise the cap.`;
      throw new SondeError('invalid-input', message);
    }
    this.dropUnaffordable();
    this.open = this.eligible.slice();
  }

  costOf(candidate: number): number {
    return this.request.costs?.[candidate] ?? 1;
  }

  affords(candidate: number): boolean {
    return this.spent + this.costOf(candidate) <= this.cap;
  }

  /** The costs, none below the money left for each pick left: a saving that no later pick can spend is worth nothing. */
  effectiveCosts(): Float64Array | undefined {
    const picksLeft = (this.request.horizon ?? this.request.budget) - this.taken;
    const share = picksLeft > 0 ? (this.cap - this.spent) / picksLeft : 0;
    return this.costs?.map((cost) => Math.max(cost, share));
  }

  take(candidate: number): void {
    this.eligible[candidate] = 0;
    this.spent += this.costOf(candidate);
    this.taken++;
  }

  dropUnaffordable(): void {
    if (!this.costs) return;
    for (let candidate = 0; candidate < this.eligible.length; candidate++) {
      if (!this.eligible[candidate] || this.affords(candidate)) continue;
      this.eligible[candidate] = 0;
      this.capped = true;
    }
  }

  /** Why nothing is eligible any more. */
  get exhaustedBy(): Selection['stoppedBy'] {
    return this.capped ? 'spending-cap' : 'no-candidates';
  }
}
