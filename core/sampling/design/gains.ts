import { DISCOUNT, GAINS } from '../../linalg/kernels/constants';
import { Ranking } from '../../linalg/ranking';
import type { Diagonals } from '../../linalg/solver';
import type { Tracker } from '../../model/tracker';

export interface Gains {
  /** q / (variance + d) for the eligible candidates and −∞ for the others. */
  readonly ranking: Ranking;
  /** The least variance + d among them. */
  readonly smallestSpread: number;
}

/** Valid until the tracker's next gains. Other `diagonals` than its own must be among its vectors too. */
export function gainsOf(
  tracker: Tracker,
  variances: Float64Array,
  eligible: Uint8Array,
  { d, q }: Omit<Diagonals, 'trace'> = tracker,
): Gains {
  const { vectors } = tracker;
  const { engine } = vectors;
  const gains = vectors.scratch('gains', d.length);
  const { buffer, byteOffset } = vectors.scratch('eligible', Math.ceil((d.length + 1) / 8));
  const flags = new Uint8Array(buffer, byteOffset, d.length + 1);
  flags.set(eligible);
  flags[d.length] = 0;
  const spreads = engine.pass(GAINS, [d, q, vectors.copyOf(variances), gains], [byteOffset]);
  return { ranking: new Ranking(engine, gains), smallestSpread: Math.min(...spreads) };
}

/** Divides the tracker's gains by the variance of each candidate's reading, to the power ⅝. */
export function discountUnusual({ vectors, d }: Tracker, variances: Float64Array, gains: Float64Array): void {
  vectors.engine.pass(DISCOUNT, [gains, d, vectors.copyOf(variances)]);
}
