import { formatCount, formatNumber, formatPercent } from '../../numbers';
import type { Answer, AnswerLabel, Review, Subject } from '../answers';
import type { Question } from '../question';

export const UNNAMED = 'unnamed';

export function isDisputed({ label, reviews, settled }: Answer): boolean {
  return !settled && reviews !== undefined && reviews.some((review) => review.label !== label);
}

/** Something that people have labelled in different ways. `label` is the one in use until it is settled. */
export interface Disagreement extends Subject {
  label: AnswerLabel;
  reviews: Review[];
}

export function disagreementsOf({ answers, plan }: Question): Disagreement[] {
  const open = (list: Answer[], about: object): Disagreement[] =>
    list.filter(isDisputed).map(({ id, label, reviews }) => ({ id, ...about, label: label!, reviews: reviews! }));
  return [...open(answers, {}), ...open(plan.measured, { measurement: true })];
}

/** How two people's own labels compare, whatever was settled afterwards. */
export interface Agreement {
  reviewers: [string, string];
  /** How many nodes both have labelled, and how many of those alike. */
  count: number;
  agreed: number;
  agreement: number;
  /** Cohen's κ. Absent for values, and where both have used one and the same class throughout. */
  kappa?: number;
  /** The root mean square of the differences, for values. */
  difference?: number;
}

export function agreementsOf({ answers, plan }: Question): Agreement[] {
  const pairs = new Map<string, [Review, Review][]>();
  for (const { reviews } of [...answers, ...plan.measured]) {
    const sorted = reviews?.toSorted((one, other) => ((one.reviewer ?? '') < (other.reviewer ?? '') ? -1 : 1));
    sorted?.forEach((one, at) => {
      for (const other of sorted.slice(at + 1)) {
        const key = JSON.stringify([one.reviewer, other.reviewer]);
        if (!pairs.get(key)?.push([one, other])) pairs.set(key, [[one, other]]);
      }
    });
  }
  return [...pairs.values()].map(compare).sort((one, other) => other.count - one.count);
}

/** κ = (p₀ − pₑ) / (1 − pₑ), where p₀ is the share of like labels and pₑ = Σ over classes of the product of the two people's shares. */
function compare(pairs: readonly [Review, Review][]): Agreement {
  const count = pairs.length;
  const agreed = pairs.filter(([one, other]) => one.label === other.label).length;
  const reviewers = pairs[0].map(({ reviewer }) => reviewer ?? UNNAMED) as [string, string];
  const common = { reviewers, count, agreed, agreement: agreed / count };
  if (typeof pairs[0][0].label === 'number') {
    const squares = pairs.reduce((sum, [one, other]) => sum + (Number(one.label) - Number(other.label)) ** 2, 0);
    return { ...common, difference: Math.sqrt(squares / count) };
  }
  const uses = new Map<AnswerLabel, number>();
  for (const [{ label }] of pairs) uses.set(label, (uses.get(label) ?? 0) + 1);
  const chance = pairs.reduce((sum, [, { label }]) => sum + (uses.get(label) ?? 0), 0) / count ** 2;
  return chance < 1 ? { ...common, kappa: (common.agreement - chance) / (1 - chance) } : common;
}

export function describeAgreement({ reviewers, count, agreed, agreement, kappa, difference }: Agreement): string {
  const [one, other] = reviewers.map((name) => (name === UNNAMED ? 'an unnamed reviewer' : name));
  const share = `${formatNumber(agreed)} of ${formatCount(count, 'shared check')} (${formatPercent(agreement)})`;
  const figure =
    kappa !== undefined
      ? `; Cohen’s κ is ${kappa.toFixed(2).replace('-', '−')}`
      : difference
        ? `; their values differ by ${formatNumber(difference)} (root mean square)`
        : '';
  return `The answers of ${one} and ${other} agree on ${share}${figure}.`;
}

/** "Ana: high; Bo: low" */
export function describeReviews(reviews: readonly Review[]): string {
  return reviews.map(({ reviewer = UNNAMED, label }) => `${reviewer}: ${label}`).join('; ');
}
