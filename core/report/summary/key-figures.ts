import { goals } from '../../goals';
import { sum } from '../../linalg/vectors';
import { formatCount, formatPercent, withUnit } from '../../numbers';
import { isOnlyBounded, totalRows } from '../../workflows/conclusions/wording';
import { baselineMethod, finalScore, leadingMethod, scoreFormat } from '../../workflows/evaluate/wording';
import { present, type KeyFigure, type Optional } from '../blocks';
import type { Material } from '../material';
import { answersByPick } from '../picks';
import { inSentence, nodes, number, quoted, withMinus } from '../wording';
import { trialAgainstChance } from './against-chance';

const MOST_FIGURES = 4;
const FEWEST_FIGURES = 3;

/** The few numbers at the head of page one. Each was counted or measured: none holds only under the model. */
export function keyFigures(material: Material): KeyFigure[] {
  const figures = present([
    auditedTotal(material),
    ...figuresOfSearch(material),
    countOfChecks(material),
    figureOfError(material),
    figureOfTrial(material),
    ...figuresOfPlan(material),
  ]);
  return [...figures, ...sizes(material)].slice(0, Math.min(MOST_FIGURES, Math.max(FEWEST_FIGURES, figures.length)));
}

function sizes({ graph, network }: Material): KeyFigure[] {
  if (network.construction) return [{ value: number(graph.nodes), label: 'nodes in the table' }];
  return [
    { value: number(graph.nodes), label: 'nodes in the network' },
    { value: number(graph.edges), label: 'links between them' },
    { value: number(graph.components), label: graph.components === 1 ? 'connected part' : 'separate parts' },
  ];
}

function auditedTotal({ conclusions }: Material): Optional<KeyFigure> {
  const [row] = conclusions ? totalRows(conclusions) : [];
  if (row?.total.basis !== 'audit') return undefined;
  const { measure, search, unanswered } = conclusions!;
  const subject = measure ? inSentence(row.title) : `in the class ${quoted(row.total.name)}`;
  if (search && isOnlyBounded(row.total)) return { value: row.interval, label: `${subject}; audited` };
  const doubt = unanswered > 0 ? `; audited, ${withMinus(row.interval)}` : '';
  return { value: withMinus(row.estimate), label: subject + doubt };
}

function figuresOfSearch({ conclusions }: Material): Optional<KeyFigure>[] {
  if (!conclusions?.search) return [];
  const { found, given, searched } = conclusions.search;
  const known = given.hits > 0 ? `, ${number(given.hits)} of them given` : '';
  return [
    { value: number(found), label: `${found === 1 ? 'positive' : 'positives'} known${known}` },
    searched.checks > 0 && {
      value: formatPercent(searched.hits / searched.checks),
      label: `of the search’s ${formatCount(searched.checks, 'check')} found one`,
    },
  ];
}

function countOfChecks({ planning, estimates, question, conclusions }: Material): Optional<KeyFigure> {
  const answers = planning && answersByPick(question, planning.plan);
  const open = planning?.plan.picks.filter(({ id }) => !answers!.has(id)).length;
  if (!estimates) return open && { value: number(open), label: `${open === 1 ? 'check' : 'checks'} planned` };
  const random = conclusions?.audited ? `, ${number(conclusions.audited)} of them at random` : '';
  return { value: number(estimates.used), label: `${estimates.used === 1 ? 'answer' : 'answers'}${random}` };
}

/** From the latest audit that scored the estimates or, without one, from the answers left out in turn. */
function figureOfError({ estimates, conclusions, question }: Material): Optional<KeyFigure> {
  if (!estimates || goals[question.goal].search) return undefined;
  const audit = conclusions!.audits.findLast(({ score }) => score)?.score;
  if (!audit && estimates.check.verdict === 'too-few') return undefined;
  const where = audit ? `in a random audit of ${nodes(audit.count)}` : 'on left-out answers';
  if (estimates.kind === 'values') {
    const [error, guessing] = audit
      ? [audit.estimate, audit.guessing]
      : [estimates.check.error, estimates.check.trivialError];
    const [value, guessed] = [error, guessing].map((figure) => withUnit(number(figure), conclusions!.measure?.unit));
    return { value, label: `error ${where}; guessing gives ${guessed}` };
  }
  const [right, guessing] = audit
    ? [audit.estimate, audit.guessing]
    : [estimates.check.accuracy, estimates.check.trivialAccuracy];
  return { value: formatPercent(right), label: `right ${where}; guessing gets ${formatPercent(guessing)}` };
}

function figureOfTrial(material: Material): Optional<KeyFigure> {
  const trial = trialAgainstChance(material);
  if (!trial) return undefined;
  const [format, { unit }] = [scoreFormat(trial, material.question.label.conclusions?.unit), goals[trial.goal].score];
  const [own, random] = [leadingMethod(trial), baselineMethod(trial)!].map((method) => format(finalScore(method)));
  return { value: own, label: `${unit} in a trial; ${random} with random picks` };
}

function figuresOfPlan(material: Material): Optional<KeyFigure>[] {
  const { planning } = material;
  if (!planning || planning.stale) return [];
  const { plan, chance } = planning;
  return [
    plan.spent && { value: number(plan.spent, 6), label: 'is what the plan costs' },
    chance?.kind === 'reach' &&
      !material.estimates &&
      !trialAgainstChance(material) && {
        value: formatPercent(chance.planned),
        label:
          `of nodes within ${formatCount(chance.links, 'link')} of a check; ` +
          `${formatPercent(sum(chance.shares) / chance.shares.length)} with random picks`,
      },
  ];
}
