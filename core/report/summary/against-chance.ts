import { formatCount, formatPercent } from '../../numbers';
import { baselineMethod, describeComparison, leadingMethod } from '../../workflows/evaluate/wording';
import { sum } from '../../linalg/vectors';
import type { SavedComparison } from '../../project/evaluate';
import type { Estimates } from '../../goals/estimates';
import type { Plan } from '../../project/plan';
import { isComparisonStale } from '../../project/staleness';
import { errorOf, finalObjective } from '../../workflows/plan/figures';
import { sentences, strong, type Optional, type Text } from '../blocks';
import type { ErrorByChance, ReachByChance } from '../chance';
import type { Material, Topic } from '../material';
import { searchOf, type Search } from '../outcomes';
import { checks, nodes, number, times } from '../wording';

const NOTABLE_RATIO = 1.5;

/** A trial against the truth says most, so it stands in for the measures that need none. */
export function againstChance(material: Material): Text {
  const { planning, estimates } = material;
  const trial = trialAgainstChance(material);
  const chance = planning?.chance;
  const search = searchOf(material);
  const told = sentences(
    trial && `The method was tried where the true answers are known. ${describeComparison(trial)}`,
    !trial && chance?.kind === 'error' && describeErrorByChance(planning!.plan, chance),
    !trial && !search && chance?.kind === 'reach' && describeReachByChance(chance),
    search && (describeHitRates(search) || (!trial && describeBreakEven(material, search))),
  );
  if (told.length > 0) return told;
  return sentences(
    estimates && describeGuessing(estimates),
    planning?.stale
      ? 'The plan is stale, so it has not been compared with random picks.'
      : 'The choice of checks has not been compared with random picks; that needs the true answers of more nodes.',
  );
}

/** The saved comparison, if it is up to date and sets a method against random picks. */
export function trialAgainstChance({ document, question }: Topic): SavedComparison | undefined {
  const { comparison } = question.evaluate;
  if (!comparison || isComparisonStale(document, question, comparison)) return undefined;
  const baseline = baselineMethod(comparison);
  return baseline && baseline !== leadingMethod(comparison) ? comparison : undefined;
}

/** The fall in squared error that the plan gives, over that which random picks give. */
function gainOverChance(plan: Plan, { curve }: ErrorByChance): number | undefined {
  const start = plan.initialObjective;
  if (start === undefined) return undefined;
  const byChance = start - curve.at(-1)!.objective;
  return byChance > 1e-9 * start ? (start - finalObjective(plan)!) / byChance : undefined;
}

/** How many of the plan's picks do as well as all the random ones, if fewer do. */
export function checksToMatch({ picks }: Plan, { curve }: ErrorByChance): number | undefined {
  const random = curve.at(-1)!;
  const count = picks.findIndex(({ objective }) => objective !== undefined && objective <= random.objective) + 1;
  return count > 0 && count < random.picks ? count : undefined;
}

export function describeErrorByChance(plan: Plan, chance: ErrorByChance): Text {
  const { objectives, curve, exact } = chance;
  const { picks, objective } = curve.at(-1)!;
  const own = finalObjective(plan)!;
  const errors = [objective, own, Math.min(...objectives)].map((value) => errorOf(plan, value)!);
  const [random, planned, luckiest] = distinctly(errors);
  const opening =
    `${checks(picks)} picked at random would leave an expected error of ${exact ? '' : 'about '}${random} on the ` +
    `model’s scale (the mean of ${objectives.length} draws; the luckiest gave ${luckiest}). The plan leaves ${planned}`;
  if (own >= objective * (1 - 1e-9)) return `${opening}, which is no better than chance.`;
  const ratio = gainOverChance(plan, chance) ?? 1;
  const matched = checksToMatch(plan, chance);
  return sentences(
    plan.setup.constraints.spendingCap &&
      picks < plan.picks.length &&
      'The spending cap buys fewer random checks than planned ones.',
    [`${opening}, which is `, strong(`${formatPercent(1 - errors[1] / errors[0])} less`), '.'],
    ratio >= NOTABLE_RATIO && ['It removes ', strong(`${times(ratio)} as much`), ' of the uncertainty that there was.'],
    matched && ['It matches the random picks after ', strong(checks(matched)), '.'],
  );
}

/** With enough digits to tell the first two apart. */
function distinctly(values: readonly number[]): string[] {
  const digits = [3, 4, 5].find((count) => number(values[0], count) !== number(values[1], count)) ?? 3;
  return values.map((value) => number(value, digits));
}

function describeReachByChance({ links, planned, shares }: ReachByChance): Text {
  return [
    strong(formatPercent(planned)),
    ` of the nodes lie within ${links === 1 ? 'one link' : `${number(links)} links`} of a planned check, against `,
    strong(formatPercent(sum(shares) / shares.length)),
    ` for as many random checks (the mean of ${shares.length} draws; the luckiest gave ${formatPercent(Math.max(...shares))}).`,
    ' That measures reach. What it gains in right answers can be told only where the truth is known.',
  ];
}

/** An audit's checks are random picks that were really made. */
function describeHitRates({ audited, found, checks: made }: Search): Optional<Text> {
  const [aimed, hits] = [made - audited.checks, found.length - audited.found];
  if (audited.checks === 0 || aimed === 0) return undefined;
  return [
    'The search found a positive in ',
    strong(formatPercent(hits / aimed)),
    ` of its checks (${number(hits)} of ${number(aimed)}). Checks drawn at random found one in `,
    strong(formatPercent(audited.found / audited.checks)),
    ` (${number(audited.found)} of ${number(audited.checks)}).`,
  ];
}

/** Without a random sample nobody knows how common positives are, but the reader may know what is plausible. */
function describeBreakEven({ estimates }: Material, { found, checks: made }: Search): Text {
  if (found.length === 0) return 'With no positive found, the search has not yet done better than random checks.';
  const rate = found.length / made;
  return [
    'The search found a positive in ',
    strong(formatPercent(rate)),
    ` of its checks. Random checks would do as well only if about ${number(Math.round(rate * estimates!.scored))} of the `,
    `${nodes(estimates!.scored)} were positives. A random audit would measure how many are.`,
  ];
}

function describeGuessing(estimates: Estimates): Text {
  const { count, verdict } = estimates.check;
  if (verdict === 'too-few') return 'There are too few different answers to tell the estimates from a guess.';
  const [own, trivial, gain, guess] =
    estimates.kind === 'values'
      ? [estimates.check.error, estimates.check.trivialError, 'less error', 'the mean']
      : [1 - estimates.check.accuracy, 1 - estimates.check.trivialAccuracy, 'fewer mistakes', 'the commonest class'];
  const tested = `Tested on ${formatCount(count, 'answer')}, the estimates`;
  if (own >= trivial) return `${tested} do no better than always guessing ${guess}.`;
  return [`${tested} make `, strong(`${formatPercent(1 - own / trivial)} ${gain}`), ` than always guessing ${guess}.`];
}
