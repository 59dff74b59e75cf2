import { formatPercent } from '../../numbers';
import { joinWords } from '../../formats/report';
import { shownPlan, type Plan } from '../../project/plan';
import { describeBound, errorOf, finalObjective, shortfallOf } from '../../workflows/plan/figures';
import { foldable, heading, notice, paragraph, present, type Block, type Optional } from '../blocks';
import type { Topic } from '../material';
import { countPicks, errorText, ESTIMATED_PLAN, isPlanStale, methodTitle, reportedPlan, STALE_PLAN } from '../picks';
import { defineSection } from '../section';
import { inSentence, nodes, number, quoted } from '../wording';
import { explainColumns, pickTable } from './plan-table';

/** A longer plan shows its first picks here, and all of them in an appendix. */
const MOST_IN_PLACE = 30;
const SHOWN_OF_LONG = 15;
/** About 400 pages. */
const MOST_LISTED = 20_000;

export const plan = defineSection({
  id: 'plan',
  title: 'The plan',
  description: 'Each pick with its reason, and the error that the plan should leave.',
  lacks(topic) {
    if (!shownPlan(topic.question)?.picks.length) return 'Make a plan first.';
    return !reportedPlan(topic) && 'The queue has moved on from the plan. Plan a new round to list further checks.';
  },
  isStale: isPlanStale,
  write(material) {
    const { plan, stale } = material.planning!;
    const { length } = plan.picks;
    const long = length > MOST_IN_PLACE;
    const first = `The first ${SHOWN_OF_LONG} of the ${countPicks(plan)}; the appendix has the whole list.`;
    const all =
      length > MOST_LISTED
        ? `The first ${countPicks(plan, MOST_LISTED)}. The plan’s CSV export has all ${number(length)}.`
        : 'The checks, in the order of picking.';
    return {
      estimated: !plan.exact,
      blocks: [
        stale && notice('Stale', STALE_PLAN),
        !plan.exact && notice('Estimated', ESTIMATED_PLAN),
        paragraph(
          describeMaking(plan),
          describeMeasurements(plan),
          describeLimits(plan),
          describeOrder(plan),
          shortfallOf(plan),
        ),
        pickTable(material, long ? SHOWN_OF_LONG : length, `${long ? first : all} ${explainColumns(plan)}`, {
          inFull: true,
        }),
        ...nearness(material, plan),
      ],
      appendix: long && { title: 'Every pick', blocks: [foldable(pickTable(material, MOST_LISTED, all))] },
    };
  },
});

function describeMaking(plan: Plan): string {
  const subject = plan.name ? `The plan ${quoted(plan.name)}` : 'The plan';
  if (plan.editedFrom) return `${subject} was edited by hand, from one of ${countPicks(plan, plan.editedFrom.picks)}.`;
  return `${subject} has ${countPicks(plan)}, chosen by the method ${quoted(methodTitle(plan))}.`;
}

function describeOrder({ picks, exchanged, editedFrom }: Plan): Optional<string> {
  const greedy = picks.length > 1 && !exchanged?.count && !editedFrom && picks.some(({ gain }) => gain !== undefined);
  return greedy && 'Each pick allows for those before it, so if the budget is cut, drop checks from the end.';
}

function describeMeasurements({ setup: { measurements } }: Plan): Optional<string> {
  switch (measurements?.kind) {
    case 'edges':
      return 'Each check measures the difference between the two ends of a link.';
    case 'groups':
      return `Each check measures the average of the nodes that share a value of ${quoted(measurements.column)}.`;
    case 'file':
      return `Each check measures a weighted sum of nodes, as ${inSentence(measurements.name)} defines it.`;
  }
}

function describeLimits({ setup: { constraints: limits, options } }: Plan): Optional<string> {
  const those = (ids: readonly string[], where?: string): string =>
    joinWords(present([ids.length > 0 && nodes(ids.length), where && `the nodes marked ${quoted(where)}`]));
  const forbidden = those(limits.forbid, limits.forbidWhere);
  const required = those(limits.require, limits.requireWhere);
  const observed = those(limits.observed, limits.observedWhere);
  const clauses = present([
    limits.only && `is about the nodes marked ${quoted(limits.only)} alone`,
    forbidden && `avoids ${forbidden}`,
    required && `had to include ${required}`,
    observed && `takes ${observed} as observed already`,
    limits.costColumn && `takes costs from ${quoted(limits.costColumn)}`,
    limits.spendingCap && `may spend at most ${number(limits.spendingCap, 6)}`,
    limits.importanceColumn && `weighs nodes by ${quoted(limits.importanceColumn)}`,
    limits.noiseColumn && `takes the noise of each check from ${quoted(limits.noiseColumn)}`,
    options.targetError && `aims at an expected error of ${number(options.targetError)}`,
  ]);
  return clauses.length > 0 && `The plan ${joinWords(clauses)}.`;
}

function nearness(topic: Topic, plan: Plan): Block[] {
  const { lowerBound, exchanged, editedFrom } = plan;
  const objective = finalObjective(plan);
  const [error, original] = [objective, editedFrom?.objective].map((value) => errorOf(plan, value));
  if (error === undefined) return [];
  const shown = (value?: number): string => errorText(topic, plan, errorOf(plan, value), 4);
  const squared = (value: number): string => number(value * (plan.errorUnit ?? 1) ** 2, 6);
  return [
    heading(lowerBound === undefined ? 'What it should leave' : 'How near it is to the best'),
    paragraph(
      `Under the model, the plan leaves an expected error of ${shown(objective)} at a typical node.`,
      describeBound(plan) ?? plan.noGuarantee,
      lowerBound !== undefined &&
        `That bound is proven under the model, not sampled; in total squared error it is ${squared(lowerBound)}, and the plan has ${squared(objective!)}.`,
      exchanged?.count === 0 && 'No exchange of one pick for another was found to improve the plan.',
      exchanged?.count &&
        `Exchanging ${countPicks(plan, exchanged.count)} for better ones brought the error down from ${shown(exchanged.greedyObjective)}.`,
      original &&
        `The edits ${error > original ? 'raised' : 'lowered'} the expected error by ${formatPercent(Math.abs(error / original - 1))}, from ${shown(editedFrom!.objective)}.`,
    ),
  ];
}
