import hypergeometric from '@stdlib/stats-base-dists-hypergeometric-cdf';

/** Checks that were made together, or whose order is not known. */
export interface Batch {
  readonly checks: number;
  readonly hits: number;
}

export interface Screening {
  /** The checks of the search, oldest first. Each must be at least as likely to hit as a random one. */
  readonly batches: readonly Batch[];
  /** All the positives that are known, however they came to be. */
  readonly found: number;
  readonly unchecked: number;
}

export interface RecallTest {
  /** Whether the wanted recall is shown to be reached. */
  readonly reached: boolean;
  /** Callaghan and Müller-Hansen's, for the hypothesis that it is not, and the level that it is held to. */
  readonly pValue: number;
  readonly level: number;
  /** What holds with the wanted confidence: no more positives than this are left, so recall is at least that. */
  readonly mostUnfound: number;
  readonly leastRecall: number;
  /** How many further checks without a hit would pass the test. */
  readonly missesNeeded: number;
}

/** Long runs differ little, so past this many hits only some are tried. That keeps the time linear, and errs on the safe side. */
const EVERY_RUN_UP_TO = 64;

export function testRecall(screening: Screening, recall: number, confidence: number): RecallTest {
  const { batches, found, unchecked } = screening;
  const rulesOut = (state: Screening, unfound: number): boolean =>
    pValue(state, unfound) <= levelFor(unfound, confidence);
  const tooMany = fewestThatMiss(found, recall);
  const mostUnfound = leastThat((unfound) => rulesOut(screening, unfound + 1), unchecked);
  const afterMisses = (checks: number): Screening => ({
    found,
    batches: [...batches, { checks, hits: 0 }],
    unchecked: unchecked - checks,
  });
  return {
    reached: rulesOut(screening, tooMany),
    pValue: pValue(screening, tooMany),
    level: levelFor(tooMany, confidence),
    mostUnfound,
    leastRecall: mostUnfound === 0 ? 1 : found / (found + mostUnfound),
    missesNeeded: leastThat((checks) => rulesOut(afterMisses(checks), tooMany), unchecked),
  };
}

/** The fewest unfound positives that leave recall below the target. */
export function fewestThatMiss(found: number, recall: number): number {
  return Math.floor(found / recall + 1e-9) + 1 - found;
}

/**
 * Callaghan and Müller-Hansen (2020): each run of latest checks is taken for a random draw from the nodes that were
 * unchecked when it began. This is the least chance, over the runs, of so few hits if `unfound` positives were left.
 */
export function pValue({ batches, unchecked }: Screening, unfound: number): number {
  if (unfound > unchecked) return 0;
  let [least, checks, hits, nextHits] = [1, 0, 0, 0];
  for (let at = batches.length - 1; at >= 0; at--) {
    checks += batches[at].checks;
    hits += batches[at].hits;
    // A run that could take in one more miss is never the least.
    if (checks === 0 || batches[at - 1]?.hits === 0 || hits < nextHits) continue;
    if (hits >= EVERY_RUN_UP_TO) nextHits = 1.1 * hits;
    // The chance of far more hits than are due is 1, but its terms underflow.
    const due = (checks * (unfound + hits)) / (unchecked + checks);
    if (hits > due + 4 * Math.sqrt(due)) continue;
    least = Math.min(least, hypergeometric(hits, unchecked + checks, unfound + hits, checks));
  }
  return least;
}

/**
 * The analyst sees the test after every check, and stops the first time that it passes. Held to α itself, a search no
 * better than chance for 300 positives then stops short of 95% one time in four. With k + j positives left, a run
 * without hits passes a test of k at the level α′ with the chance α′^(1 + j / k), and these sum to about
 * α′ (1 + k / ln(1 / α′)). The further 1 is for the runs with hits, and was found by simulation.
 */
export function levelFor(unfound: number, confidence: number): number {
  const alpha = 1 - confidence;
  return alpha / (2 + unfound / Math.log(1 / alpha));
}

/** The least whole number up to `most` that passes a test which all greater ones pass. */
function leastThat(passes: (count: number) => boolean, most: number): number {
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
