import { asColumn, copyOf, fromRows, rowAt, scaleRows, joinColumns, type Dense } from '../linalg/dense';
import { argmax } from '../linalg/largest';
import type { Model } from '../model/model';
import type { Recipe } from '../model/views/feature-views';
import { classField } from '../model/views/field';
import { viewsOf, type Views } from '../model/views/views';
import type { Monitor } from '../monitor';
import { keyOf, numberClasses, type Label } from './class-analysis';
import { classChances, estimatesFrom, inferClasses, type ClassEstimates } from './classes';
import { fitLabels, type LabelFit } from './label-fit';
import { plattScaling } from './platt';
import { regress } from './regression';

const RECIPE: Recipe = {
  weights: {
    field: 1,
    position: 0.3,
    place: 1,
    column: 1,
    columns: 1,
    columnsAround: 1,
    text: 0.2,
    textAround: 0.15,
    words: 10,
    title: 0.12,
  },
  numberScale: 'rank',
  degreeAlone: 0.05,
  positionAlone: 1,
  rank: 96,
  themes: 64,
};
/** The level of the labels that is expected before any answer. */
const BASE_RATE = 0.04;
const TRUST = { levelVariance: 1, missVariance: 0 };
/**
 * Texts were gathered for being like the positives, so what is typical of them all is a good sign. A level that can move,
 * or a miss that counts like a find, would take that out.
 */
const TRUST_IN_WORDS = { levelVariance: 0.05, missVariance: 3 };
/** A label of 0 or 1 is a noisy reading of a chance, however well the views fit the labels so far. */
const NUGGET = 1;

export function searchViews(model: Model, monitor: Monitor): Views {
  return viewsOf(model, model.cached(classField), RECIPE, monitor);
}

/** What the labels say of one class against the rest. */
export interface SearchAnalysis {
  readonly fit: LabelFit;
  readonly coefficients: Dense;
  /** Each node's posterior mean, less the level. They order the nodes as their chances do. */
  readonly scores: Float64Array;
  chanceOf(score: number): number;
  readonly heldOut: { readonly labels: readonly Label[]; readonly scores: Float64Array };
}

/** Needs at least one label. Weights that are given are not fitted. */
export function analyseSearch(
  model: Model,
  labels: readonly Label[],
  positiveClass: number,
  monitor: Monitor,
  given?: LabelFit,
): SearchAnalysis {
  const analyse = (): SearchAnalysis => {
    const binary = labels.map(({ node, label }) => ({ node, label: Number(label === positiveClass) }));
    const { numbered } = numberClasses(model, binary);
    const views = model.cached(searchViews, monitor);
    const fit = { ...(given ?? fitLabels(model, views, numbered, monitor)), nugget: NUGGET };
    const answers = asColumn(Float64Array.from(binary, ({ label }) => label - BASE_RATE));
    const { levelVariance, missVariance } = views.all.some(({ kind }) => kind === 'words') ? TRUST_IN_WORDS : TRUST;
    const { coefficients, scores, heldOut } = regress({
      model,
      views,
      fit,
      levelVariance,
      noises: Float64Array.from(binary, ({ label }) => (label ? 0 : missVariance)),
      rows: numbered.rows,
      answers,
      monitor,
    });
    const outcomes = heldOut.positions.map((at) => binary[at].label);
    const chanceOf = plattScaling(scores.values, heldOut.scores.values, outcomes);
    return {
      fit,
      coefficients,
      scores: scores.values,
      chanceOf,
      heldOut: { labels: heldOut.positions.map((at) => labels[at]), scores: heldOut.scores.values },
    };
  };
  return given ? analyse() : model.latest(analyseSearch, `${keyOf(labels)}/${positiveClass}`, analyse);
}

/**
 * Every node's chance of being positive, with the rest of it shared among the other classes as their own labels say.
 * `otherClass` is what the other nodes are called while every label is positive.
 */
export function inferPositives(
  model: Model,
  labels: readonly Label[],
  { positiveClass, otherClass }: { positiveClass: number; otherClass: number },
  monitor: Monitor,
): ClassEstimates {
  if (labels.length === 0) return inferClasses(model, labels);
  const { scores, chanceOf, heldOut, fit } = analyseSearch(model, labels, positiveClass, monitor);
  const others = labels.filter(({ label }) => label !== positiveClass);
  const otherLabels = [...new Set(others.map(({ label }) => label))];
  const split = otherLabels.length > 1 ? classChances(model, others, 'default', monitor) : undefined;
  const chances = scores.map(chanceOf);
  const rest = scaleRows(
    split ? copyOf(split.chances) : asColumn(new Float64Array(model.size).fill(1)),
    chances.map((chance) => 1 - chance),
  );
  const labelOf = [positiveClass, ...(split?.heldOut.labelOf ?? [otherLabels[0] ?? otherClass])];

  // The checks are of positive against the rest, so a held-out label that is not positive is given its own class.
  const heldOutChances = heldOut.labels.map(({ node, label }, at) => {
    const row = labelOf.map(() => 0);
    row[0] = chanceOf(heldOut.scores[at]);
    row[label === positiveClass ? 1 + argmax(rowAt(rest, node)) : labelOf.indexOf(label)] = 1 - row[0];
    return row;
  });
  const found = { chances: joinColumns([asColumn(chances), rest]), restsOn: fit.restsOn };
  const estimates = estimatesFrom(
    model,
    labels,
    { ...found, heldOut: { labels: heldOut.labels, chances: fromRows(heldOutChances, labelOf.length), labelOf } },
    monitor,
  );
  // Positives are rare, so the others contradict any that stands alone. Those are what a search is for.
  const suspects = estimates.check.suspects.filter(({ label }) => label !== positiveClass);
  return { ...estimates, check: { ...estimates.check, suspects } };
}
