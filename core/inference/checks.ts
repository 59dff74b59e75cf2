import { sum } from '../linalg/vectors';

export type Verdict = 'too-few' | 'predictive' | 'unclear' | 'not-predictive';

/** Each answer predicted from all the others, beside a plain guess. */
interface Check {
  /** The answers that could be left out. With none, the figures are 0. */
  readonly count: number;
  readonly verdict: Verdict;
  /** The verdict as a sentence for the analyst. */
  readonly summary: string;
}

export interface ClassCheck extends Check {
  readonly accuracy: number;
  /** The accuracy of always answering the commonest class. */
  readonly trivialAccuracy: number;
  /** Labels that the others contradict, most suspect first. `probability` is that of `predicted`. */
  readonly suspects: readonly { node: number; label: number; predicted: number; probability: number }[];
}

export interface ValueCheck extends Check {
  /** Root mean square, in the data's unit. */
  readonly error: number;
  /** The error of always answering the mean of the others. */
  readonly trivialError: number;
  /** Readings, by their index, that lie far from what the others predict, most suspect first. */
  readonly suspects: readonly { reading: number; value: number; predicted: number; deviations: number }[];
}

export const MOST_SUSPECTS = 100;

const FEWEST_TO_JUDGE = 8;
/** Planned checks lie far apart or in doubtful places, and so predict each other worse than they predict the rest. */
const FEWEST_TO_REJECT = 25;
const NEGLIGIBLE_GAIN = 0.03;
const CLEAR_GAIN = 0.25;

/**
 * A paired test on the loss of each left-out answer. The model predicts if it removes a share of the trivial loss that
 * is 1.645 standard errors above nothing; it does not if it removes next to none and a clear gain is ruled out.
 */
export function judge(losses: readonly number[], trivialLosses: readonly number[]): Verdict {
  const count = losses.length;
  const trivial = sum(trivialLosses) / count;
  if (count < FEWEST_TO_JUDGE || !(trivial > 0)) return 'too-few';
  const gains = losses.map((loss, at) => (trivialLosses[at] - loss) / trivial);
  const gain = sum(gains) / count;
  const standardError = Math.sqrt(sum(gains.map((each) => (each - gain) ** 2)) / (count - 1) / count);
  if (gain > Math.max(NEGLIGIBLE_GAIN, 1.645 * standardError)) return 'predictive';
  const ruledOut = gain <= NEGLIGIBLE_GAIN && gain + standardError < CLEAR_GAIN;
  return count >= FEWEST_TO_REJECT && ruledOut ? 'not-predictive' : 'unclear';
}

export function summarise(verdict: Verdict, answers: 'labels' | 'values'): string {
  const guess = answers === 'labels' ? 'the commonest class' : 'their mean';
  return {
    'too-few': `There are too few different ${answers} to tell whether they can be predicted.`,
    predictive: `The model predicts left-out ${answers} better than guessing ${guess} does.`,
    unclear: `It is not yet clear whether the model predicts left-out ${answers} better than guessing ${guess} does.`,
    'not-predictive': `The model does not predict these ${answers}: guessing ${guess} does as well. Do not rely on the estimates.`,
  }[verdict];
}
