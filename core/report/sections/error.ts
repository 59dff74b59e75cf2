import { errorCurveChart, type ErrorCurve } from '../../charts/error-curve';
import { formatPercent } from '../../numbers';
import { joinWords } from '../../formats/report';
import type { Plan } from '../../project/plan';
import { isStale } from '../../project/staleness';
import { errorCurve, errorOf, finalObjective } from '../../workflows/plan/figures';
import { figure, notice, paragraph, present, table, type Block, type Optional } from '../blocks';
import type { ErrorByChance } from '../chance';
import type { Material, Topic } from '../material';
import { errorText, hasDataUnit, unitOfErrors, isPlanStale, reportedPlan, methodTitle, STALE_PLAN } from '../picks';
import { chartPicture } from '../pictures';
import { defineSection } from '../section';
import { checks, columnFormat, inTable, number, titleIn } from '../wording';

export const error = defineSection({
  id: 'error',
  title: 'Error against budget',
  description: 'How the expected error falls with each check, beside random picks.',
  lacks(topic) {
    const plan = reportedPlan(topic);
    return !(plan?.scoredByError && plan.picks.length > 0) && 'Needs a plan for estimating values.';
  },
  isStale: isPlanStale,
  write(material) {
    const { plan, stale, chance: any } = material.planning!;
    const chance = any?.kind === 'error' ? any : undefined;
    const curves = present([
      { name: 'The plan', errors: fromFirstPick(errorCurve(plan)) },
      chance && randomCurve(plan, chance),
    ]);
    const levels = { bound: errorOf(plan, plan.lowerBound), target: plan.setup.options.targetError };
    const sizes =
      chance?.curve.length === 1
        ? 'at the full budget only: the dot at the right'
        : `at ${chance?.curve.length} budgets`;
    return {
      estimated: !plan.exact || chance?.exact === false,
      blocks: [
        stale && notice('Stale', STALE_PLAN),
        paragraph(
          'The expected error is how far the estimate at a typical node should be from the truth: the root mean square over all nodes, checked or not, with the weights that the method gives them.',
          hasDataUnit(plan)
            ? 'It is in the unit of the data, and holds only as far as the model does.'
            : 'No answers had shown how much the values vary, so it is on the model’s own scale and not in the unit of the data.',
          describeReturns(material, plan),
        ),
        chance && paragraph(describeErrorByChance(material, plan, chance)),
        figure(
          `${titleIn('Expected error', unitOfErrors(material, plan))} after each check.${chance ? ` Random picks were scored ${sizes}.` : ''}`,
          chartPicture((theme) => errorCurveChart({ curves, ...levels }, theme), 200),
        ),
        keptPlans(material),
      ],
    };
  },
});

function describeErrorByChance(topic: Topic, plan: Plan, { objectives, curve, exact }: ErrorByChance): string {
  const { picks, objective } = curve.at(-1)!;
  const errors = [objective, finalObjective(plan)!, Math.min(...objectives)].map((value) => errorOf(plan, value)!);
  const digits = [3, 4, 5].find((count) => number(errors[0], count) !== number(errors[1], count)) ?? 3;
  const [random, planned, luckiest] = errors.map((value) => errorText(topic, plan, value, digits));
  const verdict = errors[1] < errors[0] * (1 - 1e-9) ? `${formatPercent(1 - errors[1] / errors[0])} less` : 'no less';
  return (
    `Under the model, ${checks(picks)} picked at random would leave an expected error of ${exact ? '' : 'about '}${random} ` +
    `(the mean of ${objectives.length} draws; the luckiest gave ${luckiest}), and the plan leaves ${planned}, which is ${verdict}. ` +
    'These are the model’s own figures, and no test: on real data the plan may do better than random picks, or worse.'
  );
}

/** The first check fixes the overall level, and its fall would flatten the rest of the curve. */
function fromFirstPick(errors: (number | undefined)[]): (number | undefined)[] {
  return errors.length > 2 ? errors.with(0, undefined) : errors;
}

function randomCurve(plan: Plan, { curve }: ErrorByChance): ErrorCurve {
  const errors = new Array<number | undefined>(curve.at(-1)!.picks + 1).fill(undefined);
  for (const { picks, objective } of curve) errors[picks] = errorOf(plan, objective);
  return { name: 'Random picks', errors, baseline: true };
}

/** What half the budget would buy. */
function describeReturns(topic: Topic, plan: Plan): string {
  const shown = (error?: number): string => errorText(topic, plan, error);
  const errors = errorCurve(plan);
  const half = Math.floor(plan.picks.length / 2);
  const stages = present([
    errors[0] !== undefined && `${shown(errors[0])} before the plan`,
    half > 0 && errors[half] !== undefined && `${shown(errors[half])} after ${checks(half)}`,
    `${shown(errors.at(-1))} at the end`,
  ]);
  return `It is ${joinWords(stages)}.`;
}

function keptPlans({ document, question, planning }: Material): Optional<Block> {
  const plans = question.plan.plans.filter(({ scoredByError }) => scoredByError);
  const errorLeft = (plan: Plan): number | undefined => errorOf(plan, finalObjective(plan));
  const format = columnFormat(plans.map(errorLeft), 4);
  const remarks = (plan: Plan): string =>
    present([
      plan.id === planning!.plan.id && 'this report',
      isStale(document, question, plan) && 'stale',
      !plan.exact && 'estimated',
    ]).join(', ');
  return (
    plans.length > 1 &&
    table('The plans kept in the project. Their errors compare only where their settings agree.', plans, [
      { title: 'Plan', cell: (plan) => inTable(plan.name ?? 'Unnamed') },
      { title: 'Method', cell: methodTitle },
      { title: 'Checks', numeric: true, cell: ({ picks }) => number(picks.length) },
      { title: 'Cost', numeric: true, cell: ({ spent }) => number(spent, 6) },
      { title: 'Error left', numeric: true, cell: (plan) => format(errorLeft(plan)) },
      { title: 'Remark', cell: remarks },
    ])
  );
}
