import { testRecall, type Batch, type RecallTest } from '../../audit/recall';
import type { Answer } from '../../project/answers';
import { auditedIds } from '../../project/audits';
import type { ConclusionOptions } from '../../project/conclusion-options';
import type { Question } from '../../project/question';
import type { Frame } from './frame';

/** How a search for positives stands. */
export interface Search extends RecallTest, Pick<ConclusionOptions, 'recall' | 'confidence'> {
  readonly name: string;
  readonly found: number;
  readonly unchecked: number;
  /** The answers by where they came from: known beforehand or chosen by hand, picked by the search, drawn for an audit. */
  readonly given: Batch;
  readonly searched: Batch;
  readonly audited: Batch;
  /** The latest of the search's own checks. */
  readonly recent: Batch;
  /** The positives found after so many of the search's own checks, at each bend. It starts from all the others. */
  readonly curve: [checks: number, found: number][];
}

const RECENT_CHECKS = 30;

export function searchOf(question: Question, frame: Frame, name: string, options: ConclusionOptions): Search {
  const { answers, unanswered } = frame;
  const { recall, confidence, inOrder } = options;
  const drawn = auditedIds(question);
  const isHit = ({ label }: Answer): boolean => label === name;
  const count = (some: readonly Answer[]): Batch => ({ checks: some.length, hits: some.filter(isHit).length });
  const starting = startingCases(question, answers, isHit, inOrder);
  const isGiven = (answer: Answer, at: number): boolean => !drawn.has(answer.id) && (at < starting || !!answer.unasked);
  const checks = answers.filter((answer, at) => !isGiven(answer, at));
  const searched = checks.filter(({ id }) => !drawn.has(id));
  const given = count(answers.filter(isGiven));

  // The answers of one file share their time. Sorted by class, its rows would look like a search that has run dry.
  const inBatches = (some: readonly Answer[]): Batch[] => {
    const starts = [...some.keys()].filter((at) => inOrder || some[at].time !== some[at - 1]?.time);
    return starts.map((start, at) => count(some.slice(start, starts[at + 1])));
  };
  const batches = inBatches(checks);
  const found = count(answers).hits;
  return {
    ...{ name, recall, confidence, found, given, unchecked: unanswered.length },
    searched: count(searched),
    audited: count(checks.filter(({ id }) => drawn.has(id))),
    recent: inBatches(searched).reduceRight(
      (sum, { checks, hits }) =>
        sum.checks < RECENT_CHECKS ? { checks: sum.checks + checks, hits: sum.hits + hits } : sum,
      { checks: 0, hits: 0 },
    ),
    // An audit's many misses would look like a search that has run dry.
    curve: curveOf(inBatches(searched), found - count(searched).hits),
    ...testRecall({ batches, found, unchecked: unanswered.length }, recall, confidence),
  };
}

/**
 * How many of the first answers were there before the search began: a first file that no plan asked for or, where that
 * is a log of checks, the positives at its head. A lone first miss is a check.
 */
function startingCases(
  { plan }: Question,
  answers: readonly Answer[],
  isHit: (answer: Answer) => boolean,
  inOrder: boolean,
): number {
  const [first] = answers;
  if (!first || plan.plans.some(({ picks, time }) => time <= first.time && picks.some(({ id }) => id === first.id)))
    return 0;
  const end = answers.findIndex((answer) => answer.time !== first.time || (inOrder && !isHit(answer)));
  const length = end < 0 ? answers.length : end;
  return length === 1 && !isHit(first) ? 0 : length;
}

function curveOf(batches: readonly Batch[], start: number): Search['curve'] {
  const curve: Search['curve'] = [[0, start]];
  let [checks, found] = curve[0];
  batches.forEach((batch, at) => {
    [checks, found] = [checks + batch.checks, found + batch.hits];
    if (batch.hits > 0 || batches[at + 1]?.hits !== 0) curve.push([checks, found]);
  });
  return curve;
}
