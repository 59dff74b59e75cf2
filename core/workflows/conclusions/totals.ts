import { precisionExpected, precisionReached, type Precision } from '../../audit/precision';
import { estimateCount, estimateSum, meanOf, type Sample } from '../../audit/total';
import { Z_95, type Interval } from '../../audit/interval';
import type { Quantity } from '../../goals/tally';
import { sum } from '../../linalg/vectors';
import type { AnswerLabel } from '../../project/answers';
import type { Audit, AuditProgress } from '../../project/audits';
import { momentsOver, type Frame, type Moments } from './frame';

export interface Total extends Interval {
  /** A class, `mean`, `sum` or `above LIMIT`. */
  readonly name: string;
  /** `audit` holds whatever the model is, and `model` is only its opinion. */
  readonly basis: 'audit' | 'model';
  readonly kind: 'count' | 'mean' | 'sum';
  /** For a count: the same as a share of the nodes, and without those that have been found. */
  readonly share?: Interval;
  readonly unfound?: Interval;
}

export interface Totals {
  readonly totals: Total[];
  /** How many answers of audits the totals rest on. */
  readonly audited: number;
  /** How many nodes no audit could draw. An audited interval allows them any answer. */
  readonly unsampled: number;
  /** Of the mean or, where there is none, of the least precise share. Absent while nothing tells the spread of values. */
  readonly precision?: Precision;
}

export type WorkedAudit = Audit & AuditProgress;

/** The audits must have answers, and be of the frame's nodes. The model rests on `used` answers. */
export function totalsOf(frame: Frame, audits: readonly WorkedAudit[], used: number, isSearch: boolean): Totals {
  const { size, answers, unanswered, drawable, tally } = frame;
  const labels = new Map(audits.length > 0 ? answers.map(({ id, label }) => [id, label!]) : []);
  const priors = audits.map(({ known }) => known.flatMap((id) => labels.get(id) ?? []));
  const outside = audits.map(({ population }, at) => size - population - priors[at].length);
  const unsampled = Math.max(0, ...outside);
  const moments = momentsOver(unanswered, tally);

  const estimated = tally.quantities.flatMap((quantity, place): Estimated[] => {
    const values = answers.map(({ label }) => quantity.valueOf(label!));
    const known = sum(values);
    const within = (interval: Interval): Interval =>
      clamped(interval, ...limitsOf(quantity, values, unanswered.length));
    if (unanswered.length === 0)
      return [{ quantity, known, basis: 'audit', estimate: known, lower: known, upper: known }];

    const samples = audits.map((audit, at) => sampleOf(audit, quantity, priors[at], outside[at]));
    const audited = samples.length > 0 && (quantity.kind === 'count' ? estimateCount : estimateSum)(samples);
    if (audited) {
      const [least, greatest] = quantity.kind === 'count' ? [0, 1] : extremesOf(values);
      const typical = meanOf(samples.at(-1)!);
      const lower = audited.lower - unsampled * (typical - least);
      const upper = audited.upper + unsampled * (greatest - typical);
      return [{ quantity, known, basis: 'audit', ...within({ ...audited, lower, upper }) }];
    }
    // Until a search is told what it looks for, the model would take its finds for typical nodes.
    if (!tally.opined || (isSearch && tally.exhaustive)) return [];
    // The nodes' errors have a part in common, which is about that of a mean of the answers.
    const { total, variances, deviations } = moments[place];
    const margin = Z_95 * Math.sqrt(variances + deviations ** 2 / used);
    const factor = isSearch ? searchDoubt(values.length - known) : 1;
    const lower = known + Math.min(total - margin, withOddsTimes(1 / factor, total, unanswered.length));
    const upper = known + Math.max(total + margin, withOddsTimes(factor, total, unanswered.length));
    return [{ quantity, known, basis: 'model', ...within({ estimate: known + total, lower, upper }) }];
  });

  const totals = (tally.exhaustive ? addingUp(estimated, size) : estimated).flatMap((one) => present(one, size));
  const audited = sum(audits.map(({ checked }) => checked.length));
  const main = estimated.filter(({ quantity }) => quantity.kind === tally.quantities[0].kind);
  const deviation = deviationBetweenNodes(frame, moments);
  const precision =
    main[0]?.basis === 'audit'
      ? precisionReached(
          Math.max(...main.map(({ lower, upper }) => (upper - lower) / 2 / size)),
          audited,
          drawable.length,
        )
      : deviation === undefined
        ? undefined
        : precisionExpected(deviation, drawable.length, size);
  return { totals, audited, unsampled, precision };
}

interface Estimated extends Interval {
  readonly quantity: Quantity;
  readonly basis: Total['basis'];
  /** The part of it that the answers give. */
  readonly known: number;
}

/** The nodes that could not be drawn are taken to be like those that were. */
function sampleOf(audit: WorkedAudit, quantity: Quantity, prior: readonly AnswerLabel[], outside: number): Sample {
  // Merged classes have several entries.
  const own = audit.expected.map(({ key }) => key === quantity.key);
  const expectations = audit.expected.filter((_, place) => own[place]);
  const draws = audit.checked.map(({ label, odds = 1, expected = [] }) => ({
    value: quantity.valueOf(label),
    expected: sum(expected.map(([place, value]) => (own[place] ? value : 0))),
    odds,
  }));
  return {
    draws,
    population: audit.population,
    expected: {
      total: sum(expectations.map(({ total }) => total)),
      highest: sum(expectations.map(({ highest }) => highest)),
    },
    known: sum(prior.map(quantity.valueOf)) + outside * meanOf({ draws }),
  };
}

/**
 * The factor by which a search may be wrong about the odds of the unchecked nodes. It answers only the likeliest, so
 * the chances of the rest are extrapolated, and only its misses tell how rare positives are. Chosen on the five public
 * searches.
 */
function searchDoubt(misses: number): number {
  return 4 * (1 + 5 / (1 + misses));
}

/** A count among so many nodes, once the odds of each are multiplied. */
function withOddsTimes(factor: number, count: number, nodes: number): number {
  return (factor * count) / (1 + ((factor - 1) * count) / nodes);
}

function extremesOf(values: readonly number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** What a total cannot pass. A quantity that has never been negative is taken not to be. */
function limitsOf({ kind }: Quantity, values: readonly number[], unanswered: number): [number, number] {
  const known = sum(values);
  return [values.every((value) => value >= 0) ? known : -Infinity, kind === 'count' ? known + unanswered : Infinity];
}

function clamped({ estimate, lower, upper }: Interval, least: number, most: number): Interval {
  const clamp = (value: number): number => Math.min(most, Math.max(least, value));
  return { estimate: clamp(estimate), lower: clamp(lower), upper: clamp(upper) };
}

/** Each count of an audit follows the model by its own slope, so together they may miss the number of nodes a little. */
function addingUp(counts: readonly Estimated[], size: number): Estimated[] {
  const known = sum(counts.map((count) => count.known));
  const factor = (size - known) / (sum(counts.map(({ estimate }) => estimate)) - known);
  return counts.map((count) => {
    if (count.basis === 'model' || !Number.isFinite(factor)) return count;
    const estimate = count.known + factor * (count.estimate - count.known);
    return { ...count, estimate, lower: Math.min(count.lower, estimate), upper: Math.max(count.upper, estimate) };
  });
}

function present({ quantity, basis, known, ...interval }: Estimated, size: number): Total[] {
  const each = (change: (value: number) => number, { estimate, lower, upper } = interval): Interval => ({
    estimate: change(estimate),
    lower: change(lower),
    upper: change(upper),
  });
  if (quantity.kind === 'sum') {
    return [
      { name: 'mean', ...each((total) => total / size), basis, kind: 'mean' },
      { name: 'sum', ...interval, basis, kind: 'sum' },
    ];
  }
  const count = each(Math.round);
  const [share, unfound] = [each((total) => total / size, count), each((total) => total - known, count)];
  return [{ name: quantity.key, ...count, basis, kind: 'count', share, unfound }];
}

/** For sizing a first audit. The model's shares are only an opinion, so those of a count are drawn towards a half. */
function deviationBetweenNodes({ tally, unanswered }: Frame, moments: readonly Moments[]): number | undefined {
  const count = unanswered.length;
  if (tally.quantities[0]?.kind === 'sum') {
    const [{ total, squares, variances }] = moments;
    return tally.opined
      ? Math.sqrt(variances / count + Math.max(0, squares / count - (total / count) ** 2))
      : undefined;
  }
  const largest = Math.max(0, ...moments.map(({ total }) => Math.min(total, count - total) / count));
  const share = largest > 0 ? Math.min(0.5, 0.05 + 1.5 * largest) : 0.5;
  return Math.sqrt(share * (1 - share));
}
