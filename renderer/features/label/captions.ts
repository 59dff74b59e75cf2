import type { Answer } from '../../../core/contract';
import type { AnswerLabel, Estimates } from '../../../core/contract/label';
import { formatNumber, formatPercent, type Stat } from '../../ui';

/** What was said about something. A value is shown as it was typed, not rounded. */
export function answerText({ status, label }: Pick<Answer, 'status' | 'label'>): string {
  return { answered: String(label), skipped: 'skipped', uncheckable: 'cannot be checked' }[status];
}

export function estimateText(estimate: AnswerLabel): string {
  return typeof estimate === 'number' ? formatNumber(estimate) : estimate;
}

/** The leave-one-out figure beside the trivial guess. */
export function checkStat(estimates?: Estimates, forValues = estimates?.kind === 'values'): Stat {
  const label = forValues ? 'Left-out error' : 'Left-out right';
  if (!estimates || estimates.check.verdict === 'too-few') return { label, value: '–', note: 'too few yet' };
  const [value, trivial] =
    estimates.kind === 'values'
      ? [estimates.check.error, estimates.check.trivialError].map((error) => formatNumber(error))
      : [estimates.check.accuracy, estimates.check.trivialAccuracy].map(formatPercent);
  return { label, value, note: `guessing: ${trivial}` };
}

export function changeStat(estimates?: Estimates): Stat {
  const { kind, change } = estimates ?? {};
  if (!change) return { label: 'Changed', value: '–', note: 'too few yet' };
  const value = kind === 'values' ? formatNumber(change.amount) : formatPercent(change.amount);
  return { label: 'Changed', value, note: change.answers > 1 ? `by the last ${change.answers}` : 'by the last one' };
}
