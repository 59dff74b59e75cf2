import { goals } from '../../goals';
import { formatPercent } from '../../numbers';
import type { Estimates } from '../../goals/estimates';
import { describeEstimates, type Finding } from '../../workflows/label/findings';
import type { Plan } from '../../project/plan';
import { errorOf, roomToImprove } from '../../workflows/plan/figures';
import { sentences, strong, type Optional, type Text } from '../blocks';
import type { Material } from '../material';
import { SEARCH_BIAS, searchOf, typicalMargin } from '../outcomes';
import { countPicks } from '../picks';
import { number } from '../wording';

const TOLD: readonly Finding['topic'][] = [
  'audit',
  'check',
  'verdict',
  'suspects',
  'evidence',
  'scale',
  'level',
  'exact',
];

export function howFarToTrust(material: Material): Text {
  const { estimates, planning, question } = material;
  if (searchOf(material)) return `Every positive counted here was checked. ${SEARCH_BIAS}`;
  if (estimates) return trustInEstimates(material, estimates);
  return sentences(
    planning && describeOptimality(planning.plan),
    `${planning ? 'The plan rests' : 'Estimates rest'} on one assumption: that linked nodes tend to ${goals[question.goal].likeness}.`,
    'The answers will put that to the test.',
  );
}

function trustInEstimates(material: Material, estimates: Estimates): Text {
  const findings = describeEstimates(material.question, estimates);
  const margin = estimates.kind === 'values' ? typicalMargin(material, estimates) : undefined;
  const unaudited = estimates.check.count >= 2 && !findings.some(({ topic }) => topic === 'audit');
  return sentences(
    margin !== undefined && [
      'A typical unchecked node is known to within ',
      strong(`±${number(margin)}`),
      ', nine times in ten.',
    ],
    ...TOLD.flatMap((topic) => findings.filter((finding) => finding.topic === topic).map(({ text }) => text)),
    unaudited && 'No random sample has been audited, and the unchecked nodes may be harder than the checked ones.',
  );
}

/** How near the plan is to the best that there could be. */
export function describeOptimality(plan: Plan): Optional<Text> {
  const room = roomToImprove(plan);
  if (room === undefined) return plan.noGuarantee;
  const rival = plan.spent === undefined ? `No choice of ${countPicks(plan)}` : 'No plan within the same limits';
  if (room < 1e-9) return `${rival} does better: this plan is the best possible.`;
  return [
    `${rival} can bring the expected error below ${number(errorOf(plan, plan.lowerBound))}, `,
    'so the best possible plan is at most ',
    strong(formatPercent(room).replace('<', '')),
    ' better than this one.',
  ];
}
