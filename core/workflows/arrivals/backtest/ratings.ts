import { less, mean } from '../../../linalg/statistics';
import { remembered } from '../../../attachment/arrays';
import { classicRules } from '../../../attachment/baselines';
import { fitConditioned, predictConditioned } from '../../../attachment/conditioning';
import { combine } from '../../../attachment/filter';
import { NO_GAPS } from '../../../attachment/gaps';
import type { MethodId } from '../../../attachment/methods';
import { ratingInputs, type Cases } from '../../../attachment/ratings/cases';
import { Histories } from '../../../attachment/ratings/histories';
import { applySlopes, fitSlopes } from '../../../attachment/ratings/taste';
import { casesOf, shown, type RatingsTraining } from '../../../attachment/ratings/training';
import { rowLength } from '../../../linalg/sparse';
import { constantOf, trainConstants } from '../../../attachment/unconditioned';
import { sum } from '../../../linalg/vectors';
import type { Monitor } from '../../../monitor';
import type { Backtest } from './backtest';

/** Das and Isufi's model, at the μ that suits it best on ratings. */
const PUBLISHED = { cost: 'published', centre: 'zero', muP: 0.01, muW: 0.01 } as const;
const PEER_PENALTY = 10;

/** The test items arrive at each user's graph of the existing and the training items. */
export function backtestOnRatings(training: RatingsTraining, monitor: Monitor): Backtest {
  const { division, settings, episodes, unconditioned } = training;
  const { participants, history } = division;
  const histories = new Histories(history, history, training.histories.shape, monitor);
  const cases = casesOf(division.test, histories, monitor);
  const units = new Map(Array.from(participants, (user, unit) => [user, unit]));
  const unitOf = cases.users.map((user) => units.get(user)!);
  const byUser = (constants: readonly number[]): Float64Array => Float64Array.from(unitOf, (unit) => constants[unit]);

  monitor.progress('Comparing with the baselines', 0);
  const evidence = { attributes: cases.features && NO_GAPS, known: settings.known };
  const selector = training.select(evidence);
  const inputs = ratingInputs(histories, cases, shown(division, evidence), byUser(unconditioned.map(constantOf)));
  const predictions = selector.predictAll(inputs);
  for (const [method, block] of inputs.blocks.size > 1 ? training.inputs(evidence).blocks : []) {
    const fit = fitConditioned([block], division.training.values, training.cases.mean);
    predictions.set(method, predictConditioned(fit, [inputs.blocks.get(method)!], cases.mean));
  }

  monitor.progress('Comparing with the baselines', 0.5);
  const rules = unconditioned.map((model, unit) =>
    classicRules(model, episodes[unit].adjacency, { linkWeights: 'scaled' }),
  );
  predictions.set('uniform', byUser(rules.map(({ uniform }) => uniform)));
  predictions.set('preferential', byUser(rules.map(({ preferential }) => preferential)));
  predictions.set('published', byUser(trainConstants(episodes, { ...settings, ...PUBLISHED }, monitor)));
  const levels = inputs.blocks.get('ratings')?.variants[0][0];
  for (const [method, values] of peers(histories, cases, levels)) predictions.set(method, values);

  return {
    selector,
    predictions,
    estimates: Array.from(predictions.get(selector.choice.method)!, (raw) => selector.finish(raw)),
    actual: division.test.values,
    unitOf,
    density: Float64Array.from(participants, (user) => rowLength(history, user)),
    measure: "Ratings in the user's history",
    counts: {
      existing: sum(episodes.map(({ x }) => x.length)),
      training: division.training.values.length,
      test: unitOf.length,
      users: participants.length,
    },
  };
}

/** Ordinary recommenders on the same evidence: the user's mean, plus the item's level, a regression on attributes, or both. */
function peers({ nodes, shape }: Histories, cases: Cases, levels?: Float64Array): Map<MethodId, Float64Array> {
  const slopesOf = remembered((user: number) => {
    const [first, last] = [nodes.offsets[user], nodes.offsets[user + 1]];
    const x = nodes.values.subarray(first, last);
    return fitSlopes(shape.points, nodes.indices.subarray(first, last), less(x, mean(x)), PEER_PENALTY);
  });
  const { users, items, pointOf } = cases;
  const likings = pointOf && Float64Array.from(users, (user, row) => applySlopes(slopesOf(user), pointOf(items[row])));
  const results = new Map<MethodId, Float64Array>();
  if (levels) results.set('bias', combine([cases.mean, levels], [1, 1]));
  if (likings) results.set('ridge', combine([cases.mean, likings], [1, 1]));
  if (levels && likings) results.set('bias+ridge', combine([cases.mean, levels, likings], [1, 1, 1]));
  return results;
}
