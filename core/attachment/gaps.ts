// A newcomer with gaps among its attributes is harder to predict than one without. So its model is fitted, and its
// interval sized, on training arrivals with the same gaps: a pattern submodel, with Mondrian conformal prediction.
import { evenSample } from '../linalg/principal-components';
import { indicesOfLargest } from '../linalg/largest';
import { less, mean, variance } from '../linalg/statistics';
import { range } from './arrays';
import type { AttributeEncoder, Encoded, Row } from './encoding';

/** Many attributes have countless patterns. So only this many are told apart, and of the others the share counts. */
const TOLD_APART = 4;
const SHARE_STEPS = 4;
/** With this many arrivals that came with a pattern, no gaps need making, and what a gap itself tells is kept. */
const ENOUGH_ALIKE = 100;
/** With fewer, arrivals with further gaps are used too. */
const FEWEST = 40;
/** Enough to set a 90% interval's coverage within a point. */
const MOST_MASKED = 1000;
const BINS_PER_DEVIATION = 2;

export interface GapPattern {
  /** A bit for each of the attributes that are told apart. */
  readonly leading: number;
  /** How many quarters of the others are missing. */
  readonly share: number;
}

export const NO_GAPS: GapPattern = { leading: 0, share: 0 };

export function isSamePattern(one: GapPattern, other: GapPattern): boolean {
  return one.leading === other.leading && one.share === other.share;
}

export interface PatternCases {
  readonly rows: Int32Array;
  /** Their attributes, with the pattern's gaps made. Absent if they are used as they came. */
  readonly masked?: () => Row[];
}

export class GapPatterns {
  /** Each attribute's place by how much it tells of the value, from 0. */
  private readonly ranks: number[] = [];
  private readonly patterns: readonly GapPattern[];

  /** `rowAt` and `y` give the attributes and values of the training arrivals. */
  constructor(
    encoder: AttributeEncoder,
    private readonly rowAt: (arrival: number) => Row,
    y: Float64Array,
  ) {
    const { starts, attributes } = encoder;
    const arrivals = Array.from(y.keys(), (arrival) => encoder.encode(rowAt(arrival)));
    const told = Float64Array.from(attributes, (_, k) =>
      attributes.length > TOLD_APART + 1
        ? range(starts[k], starts[k + 1]).reduce((total, axis) => total + explainedBy(axis, arrivals, y), 0)
        : 0,
    );
    indicesOfLargest(told, told.length).forEach((attribute, rank) => (this.ranks[attribute] = rank));
    this.patterns = arrivals.map(({ gaps }) => this.of(gaps));
  }

  of(gaps: readonly number[]): GapPattern {
    let [leading, others] = [0, 0];
    for (const attribute of gaps) {
      if (this.ranks[attribute] < TOLD_APART) leading |= 1 << this.ranks[attribute];
      else others++;
    }
    return { leading, share: others && Math.round((SHARE_STEPS * others) / (this.ranks.length - TOLD_APART)) };
  }

  /** The training arrivals that stand for newcomers of a pattern. */
  casesFor(pattern: GapPattern): PatternCases {
    const all = range(0, this.patterns.length);
    const alike = all.filter((row) => isSamePattern(this.patterns[row], pattern));
    if (alike.length >= ENOUGH_ALIKE) return { rows: alike };
    const fuller = all.filter((row) => {
      const { leading, share } = this.patterns[row];
      return (leading | pattern.leading) === pattern.leading && share <= pattern.share;
    });
    const rows = fuller.length >= FEWEST ? fuller : all;
    if (isSamePattern(pattern, NO_GAPS)) return { rows };
    const isHidden = (rank: number, turn: number): boolean =>
      rank < TOLD_APART ? (pattern.leading >> rank) % 2 === 1 : (rank + turn) % SHARE_STEPS < pattern.share;
    const mask = (arrival: number, turn: number): Row =>
      this.rowAt(arrival).map((cell, k) =>
        !isHidden(this.ranks[k], turn) ? cell : typeof cell === 'number' ? NaN : '',
      );
    const sample = evenSample(rows.length, MOST_MASKED).map((at) => rows[at]);
    return { rows: sample, masked: () => Array.from(sample, mask) };
  }
}

/** The sum of squares of y between bins of one coordinate, less what chance gives. It sees curves as well as lines. */
function explainedBy(axis: number, arrivals: readonly Encoded[], y: Float64Array): number {
  const bins = new Map<number, { total: number; size: number }>();
  less(y, mean(y)).forEach((value, row) => {
    const bin = Math.round(BINS_PER_DEVIATION * arrivals[row].point[axis]);
    const { total = 0, size = 0 } = bins.get(bin) ?? {};
    bins.set(bin, { total: total + value, size: size + 1 });
  });
  return [...bins.values()].reduce((sum, { total, size }) => sum + total ** 2 / size, (1 - bins.size) * variance(y));
}
