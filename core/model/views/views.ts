import { rollup } from 'd3-array';
import type { Dense } from '../../linalg/dense';
import type { SparseVector } from '../../linalg/sparse';
import { addScaled, sum } from '../../linalg/vectors';
import type { Monitor } from '../../monitor';
import type { Covariates } from '../covariates';
import type { Model } from '../model';
import { featureViews, type Recipe } from './feature-views';
import type { Field } from './field';
import { operatorView, ownVariance, type View } from './view';
import { withDiagonal } from './weights';

/** A model's views under one recipe. The field's is the first. */
export interface Views {
  readonly field: Field;
  readonly all: readonly View[];
}

/** A text that has been smoothed over the links carries most of what the links say, and leaves the field this share. */
const FIELD_BESIDE_TEXT = 0.1;

export function viewsOf(model: Model, field: Field, recipe: Recipe, monitor: Monitor): Views {
  const others = model.followsPaper ? [] : sharedViews(model, recipe, monitor);
  const carrier = others.find(({ kind }) => kind === 'textAround');
  const share = carrier ? (FIELD_BESIDE_TEXT * carrier.usualWeight) / recipe.weights.textAround! : 1;
  const usualWeight = share * recipe.weights.field!;
  const title = model.covariates.linksAreMade ? 'the nearest nodes' : 'the links';
  return { field, all: [operatorView({ kind: 'field', title, usualWeight }, model.size, field.apply), ...others] };
}

const built = new WeakMap<Covariates, Map<Recipe, View[]>>();

/** Features depend on no setting, so the copies of a model share them. */
function sharedViews(model: Model, recipe: Recipe, monitor: Monitor): View[] {
  if (!built.has(model.covariates)) built.set(model.covariates, new Map());
  const known = built.get(model.covariates)!;
  if (!known.has(recipe)) known.set(recipe, featureViews(model, recipe, monitor));
  return known.get(recipe)!;
}

/** A view's covariance among the rows, gaps included. */
export function blockOf(view: View, rows: readonly SparseVector[], monitor: Monitor): Dense {
  const block = view.among(rows, monitor);
  return view.gaps
    ? withDiagonal(
        block,
        rows.map((row) => ownVariance(row, view.gaps)),
      )
    : block;
}

/** The variance that each node has alone: the nugget, and the gaps of each view. */
export function ownVariances(
  size: number,
  views: readonly View[],
  weights: ArrayLike<number>,
  nugget: number,
): Float64Array {
  const variances = new Float64Array(size).fill(nugget);
  views.forEach(({ gaps }, j) => gaps && addScaled(variances, weights[j], gaps));
  return variances;
}

/** Something that the estimates rest on, with its share of the variation among the answers. */
export interface Reliance {
  readonly title: string;
  readonly share: number;
}

const LEAST_SHARE = 0.02;

/** Largest first. What the shares leave short of 1 is explained by nothing that is known. */
export function reliances(views: readonly View[], blocks: readonly Dense[], weights: ArrayLike<number>): Reliance[] {
  const variations = blocks.map(({ rows, values }, j) => {
    let trace = 0;
    for (let at = 0; at < rows; at++) trace += values[at * rows + at];
    return weights[j] * Math.max(0, trace - sum(values) / rows);
  });
  const total = sum(variations);
  return [
    ...rollup(
      views.keys(),
      (members) => sum(members.map((j) => variations[j])) / total,
      (j) => views[j].title,
    ),
  ]
    .map(([title, share]) => ({ title, share }))
    .filter(({ share }) => share >= LEAST_SHARE)
    .sort((a, b) => b.share - a.share);
}
