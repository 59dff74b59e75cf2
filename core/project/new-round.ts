import { idTable, type Network } from '../graph/network';
import { isAnswered } from './answers';
import type { ProjectDocument } from './document';
import { emptyEvaluateState } from './evaluate';
import { freeName } from './names';
import { shownPlan } from './plan';
import type { Question } from './question';

/**
 * The next round of a question: its settings, no answers, and a column for the readings of each round before. The nodes
 * that it answered, or else planned, are required, so that the plan and the queue ask for them again.
 */
export function nextRound(
  { questions }: ProjectDocument,
  earlier: Question,
  network: Network,
  { id, name }: { id: string; name: string },
): Question {
  const before = (earlier.rounds ?? []).filter(({ question }) => questions.some((other) => other.id === question));
  const taken = [...network.attributes.map((attribute) => attribute.name), ...before.map((round) => round.column)];
  const column = freeName(earlier.name, taken);

  const { goal, settings, priorMatrix, classes, positiveClass, label } = earlier;
  const { options, parameters, constraints, measurements, priorFile } = earlier.plan;
  const sites = measurements
    ? []
    : sitesOf(earlier).filter((site) => idTable(network).has(site) && !constraints.forbid.includes(site));
  return {
    ...{ id, name, goal, priorMatrix, classes, positiveClass },
    settings: { ...settings, attributes: [...(settings.attributes ?? []), column] },
    outcomeColumns: earlier.outcomeColumns,
    rounds: [...before, { question: earlier.id, column }],
    answers: [],
    plan: {
      ...{ parameters, measurements, priorFile, measured: [], plans: [] },
      options: sites.length > 0 ? { ...options, budget: sites.length, targetError: undefined } : options,
      constraints: sites.length > 0 ? { ...constraints, require: sites } : constraints,
    },
    label: { options: label.options, conclusions: label.conclusions },
    evaluate: emptyEvaluateState(),
  };
}

/** "Nitrate, round 2" */
export function roundName({ questions }: ProjectDocument, { name, rounds = [] }: Question): string {
  const taken = questions.map((question) => question.name);
  return freeName(`${name.replace(/, round \d+$/, '')}, round`, taken, rounds.length + 2);
}

function sitesOf(question: Question): string[] {
  const answered = question.answers.filter(isAnswered);
  return (answered.length > 0 ? answered : (shownPlan(question)?.picks ?? [])).map(({ id }) => id);
}
