import { goals } from '../../goals';
import { formatCount } from '../../numbers';
import type { Question } from '../../project/question';
import type { Estimates } from '../../goals/estimates';
import { agreementsOf, describeAgreement, disagreementsOf } from '../../project/labelling/reviews';
import { strandedAnswers, type HasNode } from '../../project/answers';
import type { MergeCounts } from '../../project/labelling/merge';
import { describeCopies, describeReliance } from './reliance';

export interface Finding {
  topic:
    | 'found'
    | 'totals'
    | 'stopping'
    | 'check'
    | 'verdict'
    | 'copies'
    | 'reliance'
    | 'suspects'
    | 'change'
    | 'audit'
    | 'evidence'
    | 'scale'
    | 'level'
    | 'exact'
    | 'misplaced'
    | 'stranded'
    | 'disputed'
    | 'agreement';
  text: string;
  /** It limits how far the estimates can be trusted. */
  warning: boolean;
}

/** How far the estimates can be trusted, in sentences for the window, the terminal and the report. */
export function describeEstimates(question: Question, estimates: Estimates): Finding[] {
  if (estimates.used === 0) {
    return [{ topic: 'evidence', text: 'Nothing has been answered, so no node has evidence.', warning: true }];
  }
  const { check, withoutEvidence, exact } = estimates;
  const { search } = goals[question.goal];
  const values = estimates.kind === 'values' ? estimates : undefined;
  const unit = question.label.conclusions?.unit;
  const findings: [Finding['topic'], string | false | undefined, boolean?][] = [
    ['check', !search && describeCheck(estimates, unit)],
    ['verdict', search ? NO_FAIR_SAMPLE : check.summary, !search && check.verdict === 'not-predictive'],
    ['evidence', search && question.positiveClass === undefined && NO_POSITIVE, true],
    ['copies', describeCopies(estimates), true],
    ['reliance', describeReliance(estimates)],
    ['suspects', check.suspects.length > 0 && describeSuspects(check.suspects.length)],
    ['change', !search && describeChange(estimates, unit)],
    ['evidence', withoutEvidence > 0 && describeGaps(withoutEvidence), true],
    ['scale', values?.scaleKnown === false && NO_SCALE, true],
    ['level', values?.levelKnown === false && NO_LEVEL, true],
    ['exact', !exact && 'The graph is too large to solve exactly, so these figures are estimated.', true],
  ];
  return findings.flatMap(([topic, text, warning = false]) => (text ? { topic, text, warning } : []));
}

/** What must be known of the answers themselves: which do not count, and how far people agree on them. */
export function describeAnswers(question: Question, nodes: HasNode): Finding[] {
  const [stranded, disputed] = [strandedAnswers(question, nodes).length, disagreementsOf(question).length];
  const misplaced = question.answers.filter(({ givenFor }) => givenFor).length;
  const findings: [Finding['topic'], string | false, boolean][] = [
    [
      'misplaced',
      misplaced > 0 &&
        `Sonde 0.1 left ${formatCount(misplaced, 'answer')} on other rows when a newer table was imported. Move them back in the Label step, or with "sonde update --realign".`,
      true,
    ],
    [
      'stranded',
      stranded > 0 &&
        `${formatCount(stranded, 'answer is', 'answers are')} stranded and not used: the graph no longer has the node.`,
      true,
    ],
    [
      'disputed',
      disputed > 0 &&
        `${formatCount(disputed, 'disagreement is', 'disagreements are')} not settled. One person's label is used meanwhile.`,
      true,
    ],
    ['agreement', agreementsOf(question).slice(0, MOST_PAIRS).map(describeAgreement).join(' '), false],
  ];
  return findings.flatMap(([topic, text, warning]) => (text ? { topic, text, warning } : []));
}

const MOST_PAIRS = 6;
const NO_FAIR_SAMPLE =
  'A search checks where positives are likeliest, so leaving its answers out says little about the other nodes. Only an audit can.';
const NO_POSITIVE =
  'The search has not been told which class to find (--positive), so it cannot say how many are left, or whether to stop.';
const NO_SCALE = 'The answers show no spread yet, so the uncertainties only compare nodes with each other.';
const NO_LEVEL =
  'Only differences were measured, so the estimates are relative to zero. One node’s value would fix them.';

function describeCheck(estimates: Estimates, unit?: string): string | undefined {
  if (estimates.check.verdict === 'too-few') return undefined;
  const { check, kind } = estimates;
  return `Leaving out each of ${formatCount(check.count, 'answer')} in turn, ${goals[kind].describeCheck(check, unit)}.`;
}

function describeSuspects(count: number): string {
  return `${formatCount(count, 'answer is', 'answers are')} contradicted by the others, and worth a second look.`;
}

function describeGaps(count: number): string {
  return `${formatCount(count, 'node has', 'nodes have')} no evidence: nothing is answered in their part of the graph.`;
}

function describeChange({ kind, change }: Estimates, unit?: string): string | undefined {
  if (!change) return undefined;
  const latest = change.answers === 1 ? 'The last answer' : `The last ${change.answers} answers`;
  return `${latest} ${goals[kind].describeChange(change.amount, unit)}.`;
}

export function describeImport(counts: MergeCounts): string {
  const { added, replaced, unchanged, confirmed, disputed, passed, noted, newClasses } = counts;
  const parts = [
    `Added ${formatCount(added, 'label')}`,
    replaced > 0 && `replaced ${formatCount(replaced, 'label')}`,
    unchanged > 0 && `had ${formatCount(unchanged, 'label')} already`,
    confirmed > 0 && `confirmed ${formatCount(confirmed, 'label')}`,
    disputed > 0 && `kept ${formatCount(disputed, 'disagreement')}`,
    noted > 0 && `kept ${formatCount(noted, 'note')}`,
    passed > 0 && `marked ${formatCount(passed, 'row')} as unchecked`,
    newClasses.length > 0 && `made ${formatCount(newClasses.length, 'class', 'classes')}`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}
