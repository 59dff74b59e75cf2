import { marginAfter, sizeFor, type Precision } from '../../audit/precision';
import type { Interval } from '../../audit/interval';
import { formatCount, formatNumber, formatPercent, formatWithin, withUnit } from '../../numbers';
import type { Finding } from '../label/findings';
import type { AuditResult, Conclusions } from './conclusions';
import type { LearningCurve } from './learning-curve';
import type { Search } from './search';
import type { Total } from './totals';

/** A total as it is printed. */
export interface TotalRow {
  readonly total: Total;
  readonly title: string;
  readonly estimate: string;
  readonly interval: string;
  readonly share?: string;
  readonly shareInterval?: string;
}

const checks = (count: number): string => formatCount(count, 'check');
const nodes = (count: number): string => formatCount(count, 'node');
const between = ({ lower, upper }: Interval, format: (value: number) => string): string =>
  `${format(lower)} to ${format(upper)}`;
const inUnit = (figures: string, { measure }: Conclusions): string => withUnit(figures, measure?.unit);

/** Classes come largest first. A search also has a row for the positives that are still unfound. */
export function totalRows(conclusions: Conclusions): TotalRow[] {
  const { totals, measure, search } = conclusions;
  const ordered = measure ? totals : totals.toSorted((one, other) => other.estimate - one.estimate);
  return ordered.flatMap((total): TotalRow[] => {
    const { name, kind, share, unfound } = total;
    if (kind !== 'count') {
      const format = (value: number): string => formatWithin(value, (total.upper - total.lower) / 2);
      const [estimate, interval] = [format(total.estimate), between(total, format)].map((text) =>
        inUnit(text, conclusions),
      );
      return [
        {
          total,
          title: `${kind === 'mean' ? 'Mean' : 'Sum of'} ${measure?.quantity ?? (kind === 'mean' ? 'value' : 'values')}`,
          estimate,
          interval,
        },
      ];
    }
    const counted = (title: string, count: Interval): TotalRow => ({
      ...{ total: { ...total, ...count }, title },
      estimate: formatNumber(count.estimate) + (search && isOnlyBounded(total) ? ' or more' : ''),
      interval: between(count, formatNumber),
    });
    const row = {
      ...counted(measure ? `Nodes ${inUnit(name, conclusions)}` : name, total),
      share: formatPercent(share!.estimate),
      shareInterval: between(share!, formatPercent),
    };
    return search ? [{ ...row, title: `“${name}”, in all` }, counted(`“${name}”, still unfound`, unfound!)] : [row];
  });
}

/** A sample without a hit bounds a count, but its estimate of none would read as "all found". */
export function isOnlyBounded({ estimate, lower, upper, unfound }: Total): boolean {
  return unfound?.estimate === 0 && estimate === lower && lower < upper;
}

/** The main total in one sentence. `mark` sets off its figure, as a report does with bold type. */
export function describeFinding<Marked = string>(
  conclusions: Conclusions,
  mark: (figure: string) => Marked | string = String,
): (Marked | string)[] | undefined {
  const [first, second] = totalRows(conclusions);
  if (!first) return undefined;
  const { measure, search, unanswered } = conclusions;
  const all = nodes(conclusions.nodes);
  const doubt = ({ interval }: TotalRow): string => (unanswered > 0 ? ` (95% interval ${interval})` : '');
  const about = unanswered > 0 ? 'about ' : '';
  const opening = first.total.basis === 'model' ? 'In the model’s opinion, the' : 'The';
  if (measure) {
    return [
      `${opening} mean ${measure.quantity ?? 'value'} over all ${all} is `,
      mark(first.estimate),
      `${doubt(first)}.`,
    ];
  }
  if (search && isOnlyBounded(first.total)) {
    const found = `${formatNumber(search.found)} ${search.found === 1 ? 'is' : 'are'} found`;
    return [
      `${opening} ${all} hold `,
      mark(`${first.interval} of the class “${search.name}”`),
      ` (95% interval); ${found}.`,
    ];
  }
  if (search) {
    return [
      `${opening} ${all} hold ${about}`,
      mark(`${first.estimate} of the class “${search.name}”`),
      `${doubt(first)}, of which ${formatNumber(search.found)} ${search.found === 1 ? 'is' : 'are'} found`,
      unanswered > 0 ? ` and ${second.interval} still unfound.` : '.',
    ];
  }
  const isClear = !second || first.total.basis === 'model' || first.total.lower > second.total.upper;
  return [
    `${opening} largest class ${isClear || unanswered === 0 ? 'is' : 'appears to be'} “${first.title}”, with ${about}`,
    mark(`${first.estimate} of the ${all}`),
    `, or ${first.share}${doubt({ ...first, interval: first.shareInterval! })}.`,
  ];
}

/** What the totals rest on. */
export function describeBasis({
  totals,
  audited,
  unsampled,
  unanswered,
  audits,
  measure,
}: Conclusions): string | undefined {
  if (totals.length === 0) return undefined;
  if (unanswered === 0) return 'Every node has its answer, so the totals are exact.';
  if (totals[0].basis === 'model') {
    const reason = audits.some(({ outdated }) => outdated)
      ? 'The nodes have changed since the audit, so a new one is needed'
      : audited > 0
        ? 'The audit needs more different answers'
        : 'Picked nodes are not typical ones; a random audit is needed';
    return `These totals are the model’s opinion, and may be far off. ${reason} for totals that hold whatever the model is.`;
  }
  const any = measure ? 'any value between the lowest and the highest answer' : 'any class';
  const gap = unsampled > 0 ? ` They allow ${any} for the ${nodes(unsampled)} that could not be drawn.` : '';
  return `The intervals rest on ${formatCount(audited, 'random check')}, and hold whatever the model is.${gap}`;
}

/** A margin of the mean in the values' unit, or of a share in percentage points. */
export function formatMargin(margin: number, conclusions: Conclusions): string {
  return conclusions.measure
    ? inUnit(`±${formatNumber(margin, 2)}`, conclusions)
    : `±${formatNumber(100 * margin, 2)} points`;
}

/** What an audit of this many further nodes would give. */
export function describePrecision(conclusions: Conclusions, size: number): string | undefined {
  const { precision, measure, search } = conclusions;
  if (!precision?.open) return undefined;
  const drawn = Math.min(size, precision.open);
  const subject = measure ? 'the mean' : search ? 'the share of positives' : 'each share';
  const margin = marginAfter(precision, drawn);
  const outcome = margin > 0 ? `to within about ${formatMargin(margin, conclusions)}` : 'exactly';
  const better = margin > 0 && precision.audited === 0 ? ', or better if the model is good' : '';
  return `An audit of ${formatCount(drawn, precision.audited > 0 ? 'further node' : 'node')} would give ${subject} ${outcome}${better}.`;
}

/** The size to suggest: one that halves the margin of the audits so far, or a first one. */
export function suggestedSize(precision?: Precision): number {
  const size = precision?.audited ? sizeFor(precision, marginAfter(precision, 0) / 2) : 100;
  return Math.max(1, Math.min(size, precision?.open ?? size));
}

export function describeAudit(
  { size, checked, passed, open, basis, score }: AuditResult,
  conclusions: Conclusions,
): string {
  const random = formatCount(size, 'random node');
  const state =
    open > 0
      ? `An audit of ${random} has ${formatNumber(open)} to go.`
      : checked + passed < size
        ? `An audit of ${random} was stopped after ${formatNumber(checked + passed)}.`
        : `An audit of ${random} is complete.`;
  const caveat =
    passed > 0 && open === 0
      ? ` It takes ${formatCount(passed, 'drawn node')} that went unchecked to be like the rest.`
      : '';
  if (!score) return state + caveat;
  const { measure, search } = conclusions;
  const format = measure ? (error: number) => inUnit(formatNumber(error), conclusions) : formatPercent;
  const figure = measure ? `an error of ${format(score.estimate)}` : `an accuracy of ${format(score.estimate)}`;
  const doubt = `${measure ? 'root mean square; ' : ''}95% interval ${measure ? inUnit(between(score, formatNumber), conclusions) : between(score, format)}`;
  const guess = measure ? 'the mean gives' : search ? 'the same for every node gets' : 'the commonest class gets';
  const subject = `It gives the estimates from ${formatCount(basis, 'answer')}`;
  return `${state} ${subject} ${figure} (${doubt}); guessing ${guess} ${format(score.guessing)}.${caveat}`;
}

/** Known cases and random checks are no hits of the search. */
export function describeSearch({ name, found, given, searched, audited, recent }: Search): string {
  const sources = [
    searched.checks > 0 && `${formatNumber(searched.hits)} in ${checks(searched.checks)} of the search`,
    audited.checks > 0 && `${formatNumber(audited.hits)} in ${formatCount(audited.checks, 'random check')}`,
    given.checks > 0 &&
      `${formatNumber(given.hits)}${given.hits < given.checks ? ` among ${formatCount(given.checks, 'answer')}` : ''} that the search did not ask for`,
  ].filter(Boolean);
  const lately =
    recent.checks < searched.checks ? ` Its last ${checks(recent.checks)} found ${formatNumber(recent.hits)}.` : '';
  const opening = `${formatCount(found, 'node')} of the class “${name}” ${found === 1 ? 'is' : 'are'} known`;
  if (sources.length === 1 && searched.checks > 0)
    return `${opening}, from ${checks(searched.checks)} of the search.${lately}`;
  if (sources.length === 1 && given.checks > 0) return `${opening}. The search has made no check of its own.`;
  return `${opening}${sources.length > 0 ? `: ${sources.join(', ')}` : ''}.${lately}`;
}

/** Rounded down, since it is a lower bound. */
export function formatRecall(share: number): string {
  return `${Math.floor(1000 * share + 1e-9) / 10}%`;
}

export function describeStopping(search: Search): string {
  const { reached, recall, confidence, leastRecall, mostUnfound, missesNeeded, unchecked, searched, audited } = search;
  if (unchecked === 0) return 'Every node is checked, so every positive is found.';
  const sure = `With ${formatRecall(confidence)} confidence`;
  const shown = `recall is at least ${formatRecall(leastRecall)}`;
  const left =
    mostUnfound === 0 ? 'no positive is' : `at most ${formatCount(mostUnfound, 'positive is', 'positives are')}`;
  if (reached) {
    const bounds = search.found > 0 ? `${shown} and ${left}` : left;
    return `You may stop. ${sure}, ${bounds} unfound, provided that the checks were no worse than random ones.`;
  }
  const opening = `A recall of ${formatRecall(recall)} is not shown yet.`;
  if (searched.checks + audited.checks === 0) {
    return `${opening} The test needs checks of the search, in their order; the answers so far were given at its start.`;
  }
  const standing = leastRecall >= 0.1 ? ` ${sure}, ${shown}.` : '';
  return `${opening}${standing} It would take ${formatCount(missesNeeded, 'more check')} in a row without a positive.`;
}

/** What further checks are expected to buy. */
export function describeLearningCurve({ error, after }: LearningCurve, conclusions: Conclusions): string {
  const { measure } = conclusions;
  const format = (value: number): string =>
    measure ? inUnit(formatNumber(value), conclusions) : formatPercent(1 - value);
  const subject = measure ? 'the expected error of a typical node' : 'the share of unchecked nodes that are right';
  const steps = after.map(
    ({ checks, error }, at) => `${format(error)} after ${at ? checks : formatCount(checks, 'more check')}`,
  );
  const pace = measure ? '' : ', at the usual pace of learning,';
  return `In the model’s opinion, ${subject} is ${format(error)} now, and${pace} would be ${steps.join(' and ')}.`;
}

/** All of it in sentences, for a terminal. */
export function describeConclusions(conclusions: Conclusions, learningCurve?: LearningCurve): Finding[] {
  const { audits, search } = conclusions;
  const findings: [Finding['topic'], string | undefined][] = [
    ['totals', describeFinding(conclusions)?.join('')],
    ['totals', describeBasis(conclusions)],
    ...audits.map((audit): ['audit', string] => ['audit', describeAudit(audit, conclusions)]),
    ['found', search && describeSearch(search)],
    [
      'stopping',
      search ? describeStopping(search) : learningCurve && describeLearningCurve(learningCurve, conclusions),
    ],
  ];
  return findings.flatMap(([topic, text]) => (text ? { topic, text, warning: false } : []));
}
