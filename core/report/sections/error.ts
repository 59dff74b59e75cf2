import { errorCurveChart, type ErrorCurve } from '../../charts/error-curve';
import { formatPercent } from '../../charts/numbers';
import { isStale, shownPlan, type Plan } from '../../project/plan';
import { errorCurve, errorOf, finalObjective } from '../../project/planning/figures';
import { figure, notice, paragraph, present, table, type Block, type Optional } from '../blocks';
import type { ErrorByChance } from '../chance';
import type { Material } from '../material';
import { isPlanStale, methodTitle, STALE_PLAN } from '../picks';
import { chartPicture } from '../pictures';
import { defineSection } from '../section';
import { describeErrorByChance } from '../summary/against-chance';
import { checks, columnFormat, inTable, number } from '../wording';

export const error = defineSection({
  id: 'error',
  title: 'Error against budget',
  description: 'How the expected error falls with each check, beside random picks.',
  lacks({ question }) {
    const plan = shownPlan(question);
    return !(plan?.scoredByError && plan.picks.length > 0) && 'Needs a plan for estimating values.';
  },
  isStale: isPlanStale,
  write(material) {
    const { plan, stale, chance: any } = material.planning!;
    const chance = any?.kind === 'error' ? any : undefined;
    const curves = present([{ name: 'The plan', errors: errorCurve(plan) }, chance && randomCurve(plan, chance)]);
    const levels = { bound: errorOf(plan, plan.lowerBound), target: plan.setup.options.targetError };
    const sizes = chance?.curve.length === 1 ? 'at the full budget only' : `at ${chance?.curve.length} budgets`;
    return {
      estimated: !plan.exact || chance?.exact === false,
      blocks: [
        stale && notice('Stale', STALE_PLAN),
        paragraph(
          'The expected error is how far the estimate at a typical node should be from the truth (root mean square).',
          'It follows from the links alone, before any answer is known, so it is on the model’s own scale and not in the unit of the data.',
          describeReturns(plan),
        ),
        chance && paragraph(describeErrorByChance(plan, chance)),
        figure(
          `Expected error after each check.${chance ? ` Random picks were scored ${sizes}, and straight lines join the points.` : ''}`,
          chartPicture((theme) => errorCurveChart({ curves, ...levels }, theme), 220),
        ),
        keptPlans(material),
      ],
    };
  },
});

function randomCurve(plan: Plan, { curve }: ErrorByChance): ErrorCurve {
  const errors = new Array<number | undefined>(curve.at(-1)!.picks + 1).fill(undefined);
  errors[0] = errorOf(plan, plan.initialObjective);
  for (const { picks, objective } of curve) errors[picks] = errorOf(plan, objective);
  return { name: 'Random picks', errors, baseline: true };
}

/** What half the budget would buy. */
function describeReturns(plan: Plan): Optional<string> {
  const { initialObjective: start, picks } = plan;
  const half = Math.floor(picks.length / 2);
  if (half < 2 || start === undefined || start <= finalObjective(plan)!) return undefined;
  const share = (start - picks[half - 1].objective!) / (start - finalObjective(plan)!);
  return `The first ${checks(half)} give ${formatPercent(share)} of all that the plan gains.`;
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
