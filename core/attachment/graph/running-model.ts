import type { Link } from '../kernel-attachment';
import type { AttachmentSettings } from '../settings';
import { afterArrivals, constantOf, likeliestOf, spreadOf, type Arrival, type Unconditioned } from '../unconditioned';

/** Solving reads every node, so it waits until the new arrivals are this share of those that the model rests on. */
const SHARE_TO_SOLVE = 0.01;
/** One whose value is only predicted teaches nothing, and merely adds a node. */
const UNMEASURED_WEIGHT = 0.1;

/** The unconditioned model while arrivals are admitted, with the figures that each prediction asks of it. */
export class RunningModel {
  constant!: number;
  spread!: number;
  private solved!: Unconditioned;
  private waiting: Arrival[] = [];
  private news = 0;
  private likeliestLinks?: { readonly count: number; readonly links: Link[] };

  constructor(
    model: Unconditioned,
    private readonly settings: AttachmentSettings,
  ) {
    this.adopt(model);
  }

  get filter(): readonly number[] {
    return this.solved.filter;
  }

  /** @returns whether the model was solved again */
  admit(arrival: Arrival): boolean {
    this.waiting.push(arrival);
    this.news += arrival.measured ? 1 : UNMEASURED_WEIGHT;
    const isDue = this.news >= Math.floor(SHARE_TO_SOLVE * this.solved.seen.count);
    if (isDue) this.adopt(this.withAll());
    return isDue;
  }

  /** The model after every arrival. It is not adopted, or predictions would depend on when somebody looked. */
  withAll(): Unconditioned {
    return this.waiting.length > 0 ? afterArrivals(this.solved, this.waiting, this.settings) : this.solved;
  }

  likeliest(count: number): Link[] {
    if (!this.likeliestLinks || this.likeliestLinks.count < count)
      this.likeliestLinks = { count, links: likeliestOf(this.solved, count) };
    return this.likeliestLinks.links.slice(0, count);
  }

  private adopt(model: Unconditioned): void {
    this.solved = model;
    this.constant = constantOf(model);
    this.spread = spreadOf(model);
    this.waiting = [];
    this.news = 0;
    this.likeliestLinks = undefined;
  }
}
