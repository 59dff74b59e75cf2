import { indicesOfLargest } from '../../linalg/largest';
import type { Query } from '../problem';
import type { Targets } from './pool';

/** A node that could be picked, with how far it reaches each target. */
export interface Offer {
  readonly node: number;
  readonly reach: Float32Array;
  /** What a unit of its gain is worth. */
  readonly worth: number;
}

export const MOST_INFORMED_SHOWN = 100;
/** Reaches are single precision, so gains this close are equal, and the earlier offer wins. */
const TIE = 1 + 1e-6;

export function raiseCover(covered: Float32Array, reach: Float32Array): void {
  for (let at = 0; at < reach.length; at++) if (reach[at] > covered[at]) covered[at] = reach[at];
}

/**
 * Lazy greedy selection for Σ over targets of weight · the best reach of any pick. That sum is submodular, so an old
 * gain bounds the present one, and only the leader's needs computing again.
 */
export class GreedyCover {
  /** Each offer's last known gain times its worth; −1 once it is out. */
  private readonly bounds: Float64Array;
  private readonly current: Uint8Array;

  constructor(
    private readonly offers: readonly Offer[],
    private readonly targets: Targets,
    /** The best reach of each target so far, kept up to date in place. */
    readonly covered: Float32Array,
  ) {
    this.bounds = new Float64Array(offers.length).fill(Infinity);
    this.current = new Uint8Array(offers.length);
  }

  /** The open offer whose gain times its worth is largest, or undefined when none is left. */
  leader(isOpen: (node: number) => boolean): Offer | undefined {
    const { offers, bounds, current } = this;
    const refresh = (at: number): void => {
      bounds[at] = isOpen(offers[at].node) ? this.gain(offers[at].reach) * offers[at].worth : -1;
      current[at] = 1;
    };
    for (let at = 0; at < bounds.length; at++) if (bounds[at] === Infinity) refresh(at);
    for (;;) {
      let best = 0;
      for (let at = 1; at < bounds.length; at++) if (bounds[at] > bounds[best] * TIE) best = at;
      if (!(bounds[best] >= 0)) return undefined;
      if (current[best] && isOpen(offers[best].node)) return offers[best];
      refresh(best);
    }
  }

  /** Adds a pick's reach to the cover, and tells which targets it reaches better than any earlier pick. */
  take(reach: Float32Array): { gain: number; informs: Query['informs'] } {
    const { covered } = this;
    const { nodes, weights, nodesEach } = this.targets;
    const gain = this.gain(reach);
    const rises = new Float64Array(nodes.length);
    let improved = 0;
    for (let at = 0; at < reach.length; at++) {
      if (reach[at] <= covered[at]) continue;
      rises[at] = weights[at] * (reach[at] - covered[at]);
      covered[at] = reach[at];
      improved++;
    }
    this.current.fill(0);
    const most = indicesOfLargest(rises, Math.min(improved, MOST_INFORMED_SHOWN));
    return { gain, informs: { count: Math.round(improved * nodesEach), nodes: most.map((at) => nodes[at]) } };
  }

  total(): number {
    const { weights } = this.targets;
    let total = 0;
    for (let at = 0; at < weights.length; at++) total += weights[at] * this.covered[at];
    return total;
  }

  private gain(reach: Float32Array): number {
    const { covered } = this;
    const { weights } = this.targets;
    let twice = 0;
    for (let at = 0; at < reach.length; at++) {
      // r + |r| is twice max(r, 0), without a branch that the processor could not foresee.
      const rise = reach[at] - covered[at];
      twice += weights[at] * (rise + Math.abs(rise));
    }
    return twice / 2;
  }
}
