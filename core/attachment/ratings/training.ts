import { rowOf, type SparseRows } from '../../linalg/sparse';
import { sum } from '../../linalg/vectors';
import type { Monitor } from '../../monitor';
import { ModelSelector, pickInputs, type Rules } from '../model-selector';
import { pick, range } from '../arrays';
import { trainWatched, type TraceListener } from '../convergence';
import type { Ratings } from '../data';
import { tapCount } from '../filter';
import type { Evidence } from '../graph/known-graph';
import type { AttachmentFit } from '../results';
import { entryRows, rowLength } from '../rows';
import type { AttachmentSettings } from '../settings';
import { encode, fitEncoders, traitsAt, type Encoder, type Traits } from '../traits';
import { crossValidate, type Episode, type Unconditioned } from '../unconditioned';
import { findScale } from '../value-scale';
import { describeCases, ratingInputs, remembered, type Cases, type RatingInputs, type RatingEvidence } from './cases';
import { Histories } from './histories';
import { divideRatings, type Division } from './protocol';

/** All that is learned from the ratings of existing and training items. No rating of a test item is read. */
export interface RatingsTraining {
  readonly kind: 'ratings';
  readonly data: Ratings;
  readonly settings: AttachmentSettings;
  readonly encoders: readonly Encoder[];
  readonly division: Division;
  /** On the existing items. */
  readonly histories: Histories;
  /** One of each for every participant. */
  readonly episodes: readonly Episode[];
  readonly unconditioned: readonly Unconditioned[];
  readonly fit: AttachmentFit;
  readonly cases: Cases;
  inputs(evidence: Evidence): RatingInputs;
  /** A new selector, fitted to the training items when they show that much. */
  select(evidence: Evidence): ModelSelector;
}

export function trainOnRatings(
  data: Ratings,
  settings: AttachmentSettings,
  monitor: Monitor,
  listener?: TraceListener,
): RatingsTraining {
  const division = divideRatings(data, settings);
  const encoders = fitEncoders(data.attributes, division.kept);
  const items = data.items.length;
  const shape = { traits: encode(encoders, data.attributes, items), items, taps: tapCount(settings) };
  const histories = new Histories(division.existing, division.history, shape, monitor);
  const episodes = Array.from(division.participants, (user) => episodeOf(user, division, histories));
  const { models, fit } = trainWatched(episodes, settings, monitor, listener);
  const heldOut = crossValidate(episodes, settings, monitor);
  const cases = casesOf(division.training, histories, monitor);
  const rules: Rules = { ...settings, scale: findScale(division.history.values, true) };
  const inputs = (evidence: Evidence): RatingInputs =>
    ratingInputs(histories, cases, shown(division, evidence), heldOut);

  function select(evidence: Evidence): ModelSelector {
    const rows = unknownRows(division, cases, evidence.known);
    const all = inputs(evidence);
    const actual = pick(division.training.values, rows);
    // MAE is averaged over users, so each user counts once; RMSE is pooled.
    const shares = Float64Array.from(rows, (row) => 1 / rowLength(division.training, cases.users[row]));
    const usable = rows.length < cases.users.length ? pickInputs(all, rows) : all;
    return new ModelSelector(usable, actual, rules, settings.metric === 'mae' ? shares : undefined);
  }

  const learned = { histories, episodes, unconditioned: models, fit, cases };
  return { kind: 'ratings', data, settings, encoders, division, ...learned, inputs, select };
}

function episodeOf(user: number, { existing, history, training }: Division, histories: Histories): Episode {
  const [nodes, arrivals, all] = [existing, training, history].map((ratings) => rowOf(ratings, user));
  return {
    adjacency: histories.linksOf(user, nodes.indices),
    x: new Float64Array(nodes.values),
    links: histories.linksOf(user, arrivals.indices),
    values: new Float64Array(arrivals.values),
    others: { sum: sum(all.values) - sum(arrivals.values), count: all.values.length - arrivals.values.length },
  };
}

export function casesOf(targets: SparseRows, histories: Histories, monitor: Monitor): Cases {
  const { traits, taps } = histories.shape;
  const pairs = { users: entryRows(targets), items: targets.indices, traitsOf: lookUp(traits) };
  return describeCases(pairs, taps, (user) => histories.profile(user), monitor);
}

function lookUp(traits: Traits): ((item: number) => Float64Array) | undefined {
  return traits.width > 0 ? remembered((item) => traitsAt(traits, item)) : undefined;
}

export function shown(division: Division, { attributes, known }: Evidence): RatingEvidence {
  return { attributes, ratersOf: known > 0 ? (item) => division.firstRaters(item, known) : undefined };
}

/** The training cases whose own rating is not among the first `known` of its item. */
export function unknownRows(division: Division, { users, items }: Cases, known: number): Int32Array {
  const ratersOf = remembered((item) => new Set(Array.from(division.firstRaters(item, known).indices)));
  return range(0, users.length).filter((row) => !ratersOf(items[row]).has(users[row]));
}
