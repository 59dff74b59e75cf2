import { goals, type Answer, type Question } from '../../../core/contract';
import { estimateOf, probabilityOf, type AnswerLabel, type Estimates } from '../../../core/contract/label';
import { formatWithin } from '../../../core/numbers';
import { formatRecall, type Search } from '../../../core/contract/conclusions';
import { formatCount, formatNumber, formatPercent, type Stat } from '../../ui';

/** What was said about something. A value is shown as it was typed, not rounded. */
export function answerText({ status, label }: Pick<Answer, 'status' | 'label'>): string {
  return { answered: String(label), skipped: 'skipped', uncheckable: 'cannot be checked' }[status];
}

export function estimateText(estimate: AnswerLabel): string {
  return typeof estimate === 'number' ? formatNumber(estimate) : estimate;
}

/** The class that a question searches for, if it is a search. */
export function soughtClass({ goal, positiveClass }: Question): string | undefined {
  return goals[goal].search ? positiveClass : undefined;
}

export function describeEstimate(estimates: Estimates, node: number, question: Question): string {
  if (!estimates.evidence[node]) return 'No evidence: nothing is answered in its part of the graph.';
  if (estimates.kind === 'classes') {
    const sought = estimates.classes.indexOf(soughtClass(question) ?? '');
    return sought < 0
      ? `Estimated as ${estimateOf(estimates, node)}, ${formatPercent(estimates.confidence[node])} likely.`
      : `Chance of ${estimates.classes[sought]}: ${formatPercent(probabilityOf(estimates, node, sought))}.`;
  }
  const { scaleKnown, deviation, chanceAbove } = estimates;
  const { unit, above } = question.label.conclusions ?? {};
  const [mean, lower, upper] = [estimates.mean, estimates.lower, estimates.upper].map((values) =>
    formatWithin(values[node], scaleKnown ? deviation[node] : 0),
  );
  const estimate = `Estimated at ${mean}${unit ? ` ${unit}` : ''}`;
  if (!scaleKnown) return `${estimate}.`;
  const chance = chanceAbove && above !== undefined && ` ${aboveTitle(above)}: ${formatPercent(chanceAbove[node])}.`;
  return `${estimate} (90% interval ${lower} to ${upper}).${chance || ''}`;
}

export function aboveTitle(limit: number): string {
  return `Chance above ${formatNumber(limit, 6)}`;
}

/** The leave-one-out figure beside the trivial guess. */
export function checkStat(estimates?: Estimates, forValues = estimates?.kind === 'values'): Stat {
  const label = forValues ? 'Left-out error' : 'Left-out right';
  const hint = 'Each answer is hidden in turn and predicted from the others. This is how well that goes.';
  if (!estimates || estimates.check.verdict === 'too-few') return { label, hint, value: '–', note: 'too few yet' };
  const [value, trivial] =
    estimates.kind === 'values'
      ? [estimates.check.error, estimates.check.trivialError].map((error) => formatNumber(error))
      : [estimates.check.accuracy, estimates.check.trivialAccuracy].map(formatPercent);
  return { label, hint, value, note: `guessing: ${trivial}` };
}

export function changeStat(estimates?: Estimates): Stat {
  const { kind, change } = estimates ?? {};
  const common = {
    label: 'Changed',
    hint: 'How far the latest answers moved the estimates.',
  };
  if (!change) return { ...common, value: '–', note: 'too few yet' };
  const value = kind === 'values' ? formatNumber(change.amount) : formatPercent(change.amount);
  return { ...common, value, note: change.answers > 1 ? `by the last ${change.answers}` : 'by the last one' };
}

/** Known cases and an audit's checks are no hits of the search. */
export function searchStats({ found, given, searched, recent, leastRecall, recall, reached }: Search): Stat[] {
  return [
    {
      label: 'Found',
      value: formatNumber(found),
      note:
        searched.checks > 0
          ? `${searched.hits} in ${formatCount(searched.checks, 'check')}`
          : given.checks > 0
            ? `of ${formatNumber(given.checks)} known`
            : 'no checks yet',
    },
    {
      label: 'Hits lately',
      hint: 'The share of the search’s latest checks that found a positive.',
      value: formatPercent(recent.hits / recent.checks),
      note: recent.checks > 0 ? `of the last ${recent.checks}` : 'no checks yet',
    },
    {
      label: 'Recall at least',
      hint: 'The share of all positives that is shown to be found. The Totals tab has the test.',
      value: formatRecall(leastRecall),
      note: reached ? 'you may stop' : `wanted: ${formatRecall(recall)}`,
    },
  ];
}
