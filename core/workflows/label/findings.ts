import { goals } from '../../goals';
import { formatCount } from '../../numbers';
import type { Question } from '../../project/question';
import { auditProgress } from './audit';
import type { Estimates } from '../../goals/estimates';
import { agreementsOf, describeAgreement, disagreementsOf } from '../../project/labelling/reviews';
import { strandedAnswers, type HasNode } from '../../project/answers';
import type { MergeCounts } from '../../project/labelling/merge';

export interface Finding {
  topic:
    | 'found'
    | 'check'
    | 'verdict'
    | 'suspects'
    | 'change'
    | 'audit'
    | 'evidence'
    | 'scale'
    | 'level'
    | 'exact'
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
  const values = estimates.kind === 'values' ? estimates : undefined;
  const findings: [Finding['topic'], string | false | undefined, boolean?][] = [
    ['found', describeFound(question, estimates)],
    ['check', describeCheck(estimates)],
    ['verdict', ...describeVerdict(question, estimates)],
    ['suspects', check.suspects.length > 0 && describeSuspects(check.suspects.length)],
    ['change', describeChange(estimates)],
    ['audit', describeAudit(question)],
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
  const findings: [Finding['topic'], string | false, boolean][] = [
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
const NO_SCALE = 'The answers show no spread yet, so the uncertainties only compare nodes with each other.';
const NO_LEVEL =
  'Only differences were measured, so the estimates are relative to zero. One node’s value would fix them.';

/** How many answers name the class to find, under the goal that has one. */
export function positivesFound({ goal, positiveClass, answers }: Question): number | undefined {
  if (!goals[goal].search || positiveClass === undefined) return undefined;
  return answers.filter(({ label }) => label === positiveClass).length;
}

function describeFound(question: Question, { used }: Estimates): string | undefined {
  const found = positivesFound(question);
  if (found === undefined) return undefined;
  return `${formatCount(used, 'check')} found ${formatCount(found, 'node')} of the class "${question.positiveClass}".`;
}

/** A search that goes well makes "always positive" a good guess about its own checks, which is no fault of the graph. */
function describeVerdict(question: Question, { check, used }: Estimates): [text: string, warning: boolean] {
  const isBad = check.verdict === 'not-predictive';
  if (!isBad || 2 * (positivesFound(question) ?? 0) <= used) return [check.summary, isBad];
  return ['Most checks find the class, so leaving them out says little about the other nodes. An audit would.', false];
}

function describeCheck(estimates: Estimates): string | undefined {
  if (estimates.check.verdict === 'too-few') return undefined;
  const { check, kind } = estimates;
  return `Leaving out each of ${formatCount(check.count, 'answer')} in turn, ${goals[kind].describeCheck(check)}.`;
}

function describeSuspects(count: number): string {
  return `${formatCount(count, 'answer is', 'answers are')} contradicted by the others, and worth a second look.`;
}

function describeGaps(count: number): string {
  return `${formatCount(count, 'node has', 'nodes have')} no evidence: nothing is answered in their part of the graph.`;
}

function describeChange({ kind, change }: Estimates): string | undefined {
  if (!change) return undefined;
  const latest = change.answers === 1 ? 'The last answer' : `The last ${change.answers} answers`;
  return `${latest} ${goals[kind].describeChange(change.amount)}.`;
}

export function describeAudit(question: Question): string | undefined {
  const { score, passed = 0 } = auditProgress(question) ?? {};
  if (!score) return undefined;
  const { name, format } = goals[question.goal].auditFigure;
  const figure = `${name} of ${format(score.estimate)}`;
  const interval = `95% interval ${format(score.lower)} to ${format(score.upper)}`;
  const basis = formatCount(question.label.audit!.basis, 'answer');
  const caveat = passed > 0 ? ` It leaves out ${formatCount(passed, 'drawn node')} that went unchecked.` : '';
  return `An audit of ${formatCount(score.count, 'random node')} gives the estimates from ${basis} ${figure} (${interval}).${caveat}`;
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
