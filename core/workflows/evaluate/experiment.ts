import { SondeError } from '../../errors';
import { goals } from '../../goals';
import type { Experiment, Truth } from './trial-types';
import { parseMethod } from './methods';
import type { ComparisonSettings } from '../../project/comparison-settings';
import { positiveIndex, truthFromColumn, truthFromNames } from './truth';
import type { Network } from '../../graph/network';
import { checkedNodes } from '../../project/answers';
import { describeIgnored, resolveConstraints } from '../plan/constraints';
import type { Question } from '../../project/question';

/** A question's goal and constraints as an experiment, with a note on each thing that it has to leave out. */
export function experimentFor(
  question: Question,
  network: Network,
  settings: ComparisonSettings,
): { experiment: Experiment; notes: string[] } {
  const { goal, plan } = question;
  const { methods, budgets, draws, seed, parameters } = settings;
  const truth =
    settings.truth === undefined ? truthFromAnswers(question, network) : truthFromColumn(network, settings.truth, goal);
  const positiveClass = goals[goal].search
    ? positiveIndex(truth, settings.positive ?? question.positiveClass)
    : undefined;
  const { allowed, required, costs, spendingCap, importances, noise, observed } = resolveConstraints(
    plan.constraints,
    network,
  );
  const limits = { allowed, required, costs, spendingCap, importances, noise };

  const notes: string[] = [];
  if (settings.truth === undefined) {
    notes.push(
      'Only answered nodes were picked and scored. Unless those were drawn at random, the rest may score otherwise.',
    );
  }
  const unknown = [...required, ...observed].filter((node) => Number.isNaN(truth.labels[node])).length;
  if (unknown > 0) notes.push(`Required or already observed nodes without a known truth were left out: ${unknown}.`);
  if (plan.measurements) notes.push("Each simulated check reads one node, not one of the plan's measurements.");
  const samplers = new Set(methods.map((name) => parseMethod(goal, name).sampler));
  // Nobody expects more of chance.
  for (const sampler of samplers) if (!sampler.stochastic) notes.push(describeIgnored(sampler, plan.constraints) ?? '');
  return {
    notes: notes.filter(Boolean),
    experiment: { goal, truth, positiveClass, methods, parameters, budgets, draws, seed, limits, observed },
  };
}

function truthFromAnswers(question: Question, network: Network): Truth {
  const checked = checkedNodes(question, network);
  if (checked.length === 0) {
    throw new SondeError(
      'invalid-input',
      'There is no truth to compare with. Name the column that holds it (--truth), or answer some nodes first.',
    );
  }
  const labels = new Float64Array(network.ids.length).fill(NaN);
  for (const { node, label } of checked) labels[node] = label ?? NaN;
  if (goals[question.goal].numeric) return { labels, classes: [] };
  return truthFromNames(
    Array.from(labels, (label) => question.classes[label] ?? ''),
    'The list of answers',
  );
}
