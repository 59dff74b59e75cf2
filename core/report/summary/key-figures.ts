import { goals } from '../../goals';
import { formatCount, formatPercent } from '../../numbers';
import { baselineMethod, finalScore, leadingMethod } from '../../workflows/evaluate/wording';
import { sum } from '../../linalg/vectors';
import { auditProgress } from '../../workflows/label/audit';
import { errorOf, finalObjective, roomToImprove } from '../../workflows/plan/figures';
import { present, type KeyFigure, type Optional } from '../blocks';
import type { Material } from '../material';
import { classesByCount, searchOf, typicalMargin } from '../outcomes';
import { answersByPick } from '../picks';
import { nodes, number } from '../wording';
import { checksToMatch, trialAgainstChance } from './against-chance';

const MOST_FIGURES = 4;

/** The few numbers at the head of page one: the most telling that the project has. */
export function keyFigures(material: Material): KeyFigure[] {
  const { graph } = material;
  const figures = present([
    countOfChecks(material),
    ...figuresOfEstimates(material),
    figureOfTrial(material),
    ...figuresOfPlan(material),
  ]).slice(0, MOST_FIGURES);
  const sizes = [
    { value: number(graph.nodes), label: 'nodes in the network' },
    { value: number(graph.edges), label: 'links between them' },
    { value: number(graph.components), label: graph.components === 1 ? 'connected part' : 'separate parts' },
  ];
  return figures.length > 0 ? figures : sizes;
}

function countOfChecks({ planning, estimates, question, graph }: Material): Optional<KeyFigure> {
  const answers = planning && answersByPick(question, planning.plan);
  const open = planning?.plan.picks.filter(({ id }) => !answers!.has(id)).length;
  const among = `among ${nodes(graph.nodes)}`;
  if (!estimates) return open && { value: number(open), label: `${open === 1 ? 'check' : 'checks'} planned, ${among}` };
  const made = estimates.used === 1 ? 'check made' : 'checks made';
  return { value: number(estimates.used), label: `${made}, ${open ? `and ${number(open)} more planned` : among}` };
}

function figuresOfEstimates(material: Material): Optional<KeyFigure>[] {
  const { estimates, question } = material;
  if (!estimates) return [];
  const audit = auditProgress(question)?.score;
  const audited = audit && `in a random audit of ${nodes(audit.count)}`;
  const tested = estimates.check.verdict !== 'too-few';
  if (estimates.kind === 'values') {
    const margin = typicalMargin(material, estimates);
    const { error, trivialError } = estimates.check;
    return [
      margin !== undefined && {
        value: `±${number(margin)}`,
        label: 'typical margin of an estimate, nine times in ten',
      },
      audit
        ? { value: number(audit.estimate), label: `error ${audited}` }
        : tested && {
            value: number(error),
            label: `error on left-out answers; guessing gives ${number(trivialError)}`,
          },
    ];
  }
  const search = searchOf(material);
  if (search) {
    const { length: found } = search.found;
    return [
      { value: number(found), label: found === 1 ? 'positive found' : 'positives found' },
      { value: formatPercent(found / search.checks), label: 'of the checks found one' },
    ];
  }
  const { accuracy, trivialAccuracy } = estimates.check;
  const { length } = classesByCount(estimates);
  return [
    length > 1 && { value: number(length), label: 'classes found' },
    audit && { value: formatPercent(audit.estimate), label: `right ${audited}` },
    tested && {
      value: formatPercent(accuracy),
      label: `of left-out answers right; guessing gets ${formatPercent(trivialAccuracy)}`,
    },
  ];
}

function figureOfTrial(material: Material): Optional<KeyFigure> {
  const trial = trialAgainstChance(material);
  if (!trial) return undefined;
  const [own, random] = [leadingMethod(trial), baselineMethod(trial)!].map((method) =>
    goals[trial.goal].score.format(finalScore(method)),
  );
  const meaning = { values: 'error', classes: 'right', positives: 'found' }[trial.goal];
  return { value: own, label: `${meaning} in a trial; ${random} with random picks` };
}

function figuresOfPlan(material: Material): Optional<KeyFigure>[] {
  const { planning, estimates } = material;
  if (!planning || planning.stale || planning.plan.picks.length === 0) return [];
  const { plan, chance } = planning;
  const about = plan.exact ? '' : '≈';
  const [before, after] = [plan.initialObjective, finalObjective(plan)].map((objective) => errorOf(plan, objective));
  const matching = chance?.kind === 'error' && checksToMatch(plan, chance);
  const room = roomToImprove(plan);
  return [
    !estimates &&
      after !== undefined &&
      (before
        ? {
            value: about + formatPercent(1 - after / before),
            label: 'less expected error once the plan is carried out',
          }
        : { value: about + number(after), label: 'expected error once the plan is carried out' }),
    matching && {
      value: about + number(matching),
      label: `planned ${matching === 1 ? 'check does' : 'checks do'} as well as ${number(chance.curve.at(-1)!.picks)} random ones`,
    },
    room !== undefined && { value: formatPercent(room), label: 'the most that any other plan could do better' },
    chance?.kind === 'reach' &&
      !trialAgainstChance(material) && {
        value: formatPercent(chance.planned),
        label:
          `of nodes within ${formatCount(chance.links, 'link')} of a check; ` +
          `${formatPercent(sum(chance.shares) / chance.shares.length)} with random picks`,
      },
  ];
}
