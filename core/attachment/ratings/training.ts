import { evenSample } from '../../linalg/principal-components';
import type { Points } from '../../graph/kd-tree';
import { rowLength, rowOf, transpose, type SparseRows } from '../../linalg/sparse';
import { mean } from '../../linalg/statistics';
import { sum } from '../../linalg/vectors';
import { unmonitored, type Monitor } from '../../monitor';
import { ModelSelector, pickInputs, type PredictorInputs, type Rules } from '../model-selector';
import { pick, range, remembered } from '../arrays';
import { trainWatched, type TraceListener } from '../convergence';
import type { Ratings } from '../data';
import { tapCount } from '../filter';
import { ATTRIBUTES_ONLY, type AttributeModel, type Evidence } from '../description';
import type { AttachmentFit } from '../results';
import { entryRows } from '../rows';
import type { AttachmentSettings } from '../settings';
import { AttributeEncoder, pointAt, type Row } from '../encoding';
import { extrapolator, SLOPE_SAMPLE } from '../extrapolation';
import { GapPatterns, isSamePattern, NO_GAPS } from '../gaps';
import { AttributeRanges } from '../ranges';
import { crossValidate, type Episode, type Unconditioned } from '../unconditioned';
import { findScale } from '../value-scale';
import { describeCases, ratingInputs, type Cases, type RatingInputs, type RatingEvidence } from './cases';
import { Histories } from './histories';
import { divideRatings, type Division } from './protocol';

/** All that is learned from the ratings of existing and training items. No rating of a test item is read. */
export interface RatingsTraining extends AttributeModel {
  readonly kind: 'ratings';
  readonly data: Ratings;
  readonly settings: AttachmentSettings;
  readonly ranges: AttributeRanges;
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
  const encoder = new AttributeEncoder(data.attributes, division.kept);
  const items = data.items.length;
  const shape = { points: encoder.encodeAll(items), items, taps: tapCount(settings) };
  const histories = new Histories(division.existing, division.history, shape, monitor);
  const episodes = Array.from(division.participants, (user) => episodeOf(user, division, histories));
  const { models, fit } = trainWatched(episodes, settings, monitor, listener);
  const heldOut = crossValidate(episodes, models, settings, monitor);
  const cases = casesOf(division.training, histories, monitor);
  const rules: Rules = { ...settings, scale: findScale(division.history.values, true) };
  const inputs = (evidence: Evidence): RatingInputs =>
    ratingInputs(histories, cases, shown(division, evidence), heldOut);

  const byItem = transpose(division.training, items);
  const arrivals = division.kept.filter((item) => rowLength(byItem, item) > 0);
  const meanRatings = Float64Array.from(arrivals, (item) => mean(rowOf(byItem, item).values));
  const patterns = new GapPatterns(encoder, (arrival) => encoder.rowAt(arrivals[arrival]), meanRatings);
  const ranges = new AttributeRanges(data.attributes, items);

  /** The inputs for some of the training cases, had their items' attributes been those. */
  function redescribed(which: Int32Array, rows: ReadonlyMap<number, Row>, evidence: Evidence): RatingInputs {
    const pointOf = remembered((item: number) => encoder.encode(ranges.clamp(rows.get(item)!).row).point);
    const pairs = { users: which.map((row) => cases.users[row]), items: which.map((row) => cases.items[row]), pointOf };
    const own = describeCases(pairs, shape.taps, histories.withProfile, unmonitored);
    return ratingInputs(histories, own, shown(division, evidence), pick(heldOut, which));
  }

  function select(evidence: Evidence): ModelSelector {
    let rows = unknownRows(division, cases, evidence.known);
    let usable: PredictorInputs;
    const pattern = evidence.attributes && patterns.casesFor(evidence.attributes);
    if (pattern && !isSamePattern(evidence.attributes, NO_GAPS)) {
      const given = pattern.masked?.() ?? Array.from(pattern.rows, (arrival) => encoder.rowAt(arrivals[arrival]));
      const described = new Map(given.map((row, at) => [arrivals[pattern.rows[at]], row]));
      rows = rows.filter((row) => described.has(cases.items[row]));
      usable = redescribed(rows, described, evidence);
    } else usable = rows.length < cases.users.length ? pickInputs(inputs(evidence), rows) : inputs(evidence);
    // MAE is averaged over users, so each user counts once; RMSE is pooled.
    const shares = new Float64Array(rows).map((row) => 1 / rowLength(division.training, cases.users[row]));
    const actual = pick(division.training.values, rows);
    return new ModelSelector(usable, actual, rules, settings.metric === 'mae' ? shares : undefined);
  }

  const sample = evenSample(cases.items.length, SLOPE_SAMPLE);
  const selectorFor = remembered(select);
  const extrapolate = extrapolator(
    Array.from(sample, (row) => encoder.rowAt(cases.items[row])),
    ranges,
    (rows) => {
      const described = new Map(rows.map((row, at) => [cases.items[sample[at]], row]));
      return selectorFor(ATTRIBUTES_ONLY)
        .predictAll(redescribed(sample, described, ATTRIBUTES_ONLY))
        .get('taste')!;
    },
  );

  const learned = { histories, episodes, unconditioned: models, fit, cases, patterns, ranges };
  return { kind: 'ratings', data, settings, encoder, division, ...learned, inputs, select, extrapolate };
}

function episodeOf(user: number, { existing, history, training }: Division, histories: Histories): Episode {
  const [nodes, arrivals, all] = [existing, training, history].map((ratings) => rowOf(ratings, user));
  return {
    adjacency: histories.linksOf(user, nodes.indices),
    x: nodes.values as Float64Array,
    links: histories.linksOf(user, arrivals.indices),
    values: arrivals.values as Float64Array,
    others: { sum: sum(all.values) - sum(arrivals.values), count: all.values.length - arrivals.values.length },
  };
}

export function casesOf(targets: SparseRows, histories: Histories, monitor: Monitor): Cases {
  const { points, taps } = histories.shape;
  const pairs = { users: entryRows(targets), items: targets.indices, pointOf: lookUp(points) };
  return describeCases(pairs, taps, histories.withProfile, monitor);
}

function lookUp(points: Points): ((item: number) => Float64Array) | undefined {
  return points.dimensions > 0 ? remembered((item: number) => pointAt(points, item)) : undefined;
}

export function shown(division: Division, { attributes, known }: Evidence): RatingEvidence {
  return {
    attributes: attributes !== undefined,
    ratersOf: known > 0 ? (item) => division.firstRaters(item, known) : undefined,
  };
}

/** The training cases whose own rating is not among the first `known` of its item. */
export function unknownRows(division: Division, { users, items }: Cases, known: number): Int32Array {
  const ratersOf = remembered((item: number) => new Set(Array.from(division.firstRaters(item, known).indices)));
  return range(0, users.length).filter((row) => !ratersOf(items[row]).has(users[row]));
}
