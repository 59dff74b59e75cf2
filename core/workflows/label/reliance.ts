import type { Estimates } from '../../goals/estimates';
import { sum } from '../../linalg/vectors';
import { formatPercent } from '../../numbers';
import { quoteSome } from '../../wording';

const MOST_LISTED = 6;

/** The views that the estimates rest on most, and last what none of them explains. */
export function relianceRows({ restsOn }: Estimates): { title: string; share: number; explained: boolean }[] {
  if (restsOn.length === 0) return [];
  const total = (views: typeof restsOn): number => sum(views.map(({ share }) => share));
  const lesser = restsOn.slice(MOST_LISTED);
  const listed = [
    ...restsOn.slice(0, MOST_LISTED),
    ...(lesser.length > 0 ? [{ title: 'all else', share: total(lesser) }] : []),
  ];
  return [
    ...listed.map((view) => ({ ...view, explained: true })),
    { title: 'nothing that is known', share: Math.max(0, 1 - total(restsOn)), explained: false },
  ];
}

export function describeReliance(estimates: Estimates): string | undefined {
  const rows = relianceRows(estimates);
  if (rows.length === 0) return undefined;
  const views = rows.slice(0, -1).map(({ title, share }) => `${title} (${formatPercent(share)})`);
  const scale =
    estimates.kind === 'values' && estimates.logarithmic
      ? ' The values are skewed, so they are modelled as logarithms.'
      : '';
  return `The estimates rest on ${new Intl.ListFormat('en-GB').format(views)}. The other ${formatPercent(rows.at(-1)!.share)} of the differences among the answers is unexplained.${scale}`;
}

export function describeCopies({ copies }: Estimates): string | undefined {
  if (copies.length === 0) return undefined;
  const names = quoteSome(copies);
  const subject = copies.length === 1 ? `The column ${names} all but equals` : `The columns ${names} all but equal`;
  return `${subject} the answers. If that is because one was made from the other, leave it out of the attributes: the estimates only seem good.`;
}
