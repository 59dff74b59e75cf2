import { rollup } from 'd3-array';
import { asColumn } from '../linalg/dense';
import { indicesOfLargest } from '../linalg/largest';
import { addSparse, rowOf, toDense, type SparseVector } from '../linalg/sparse';
import { addScaled, dot, sum } from '../linalg/vectors';
import { measurementRow } from '../model/measurements';
import type { View } from '../model/views/view';
import type { Monitor } from '../monitor';
import { wordsOf } from '../features/text';

/** An estimate in its dual form: the level, plus Σⱼ wⱼ Kⱼ Cᵀα. */
export interface DualForm {
  readonly views: readonly View[];
  readonly weights: ArrayLike<number>;
  readonly rows: readonly SparseVector[];
  /** α */
  readonly coefficients: Float64Array;
}

export interface Contributions {
  /** How far each view moves the node's score from the level, largest first. */
  readonly views: { title: string; effect: number }[];
  /** The answers, by their position, that the node is most like. */
  readonly likest: number[];
}

const LISTED_ANSWERS = 3;
/** As a share of the likest answer's. */
const LEAST_LIKENESS = 0.4;

export function contributionsAt(
  node: number,
  { views, weights, rows, coefficients }: DualForm,
  monitor: Monitor,
): Contributions {
  const likeness = new Float64Array(rows.length);
  const effects = views.map((view, j) => {
    if (!weights[j]) return 0;
    const weight = asColumn(Float64Array.of(weights[j]));
    const covariances = view.spread([measurementRow(undefined, node)], weight, monitor, rows).values;
    // Under a linear view, the largest covariance is with the most extreme node.
    if (view.points || !view.features) addScaled(likeness, 1, covariances);
    return dot(covariances, coefficients);
  });
  rows.forEach(({ indices }, at) => indices.length === 1 && indices[0] === node && (likeness[at] = -Infinity));
  const byTitle = rollup(
    views.keys(),
    (members) => sum(members.map((j) => effects[j])),
    (j) => views[j].title,
  );
  return {
    views: Array.from(byTitle, ([title, effect]) => ({ title, effect })).sort(
      (a, b) => Math.abs(b.effect) - Math.abs(a.effect),
    ),
    likest: indicesOfLargest(likeness, LISTED_ANSWERS).filter(
      (at, _, [first]) => likeness[at] > Math.max(0, LEAST_LIKENESS * likeness[first]),
    ),
  };
}

export interface WeighedWord {
  /** In lower case. */
  readonly word: string;
  /** From −1 to 1: how far it speaks for the estimate, or against it. */
  readonly weight: number;
}

const LISTED_WORDS = 16;
/** Words in more of the texts than this, such as "their", weigh by accident of a few answers. */
const COMMONEST_WORDS = 0.2;

/** The words of the node's text that weigh most: each one's TF-IDF there, times its sum over the answers under α. */
export function wordsAt(node: number, { views, rows, coefficients }: DualForm): WeighedWord[] {
  const text = views.find((view) => view.text)?.text;
  if (!text) return [];
  const totals = new Float64Array(text.terms.width);
  rows.forEach(({ indices, values }, at) => {
    for (let k = 0; k < indices.length; k++)
      addSparse(totals, values[k] * coefficients[at], rowOf(text.terms, indices[k]));
  });
  const own = toDense(rowOf(text.terms, node), totals.length);
  const words = [...new Set(wordsOf(text.of(node)))]
    .map((word) => ({ word, column: text.terms.columnOf(word) }))
    .map(({ word, column }) => ({
      word,
      weight: column < 0 || text.terms.rarities[column] < -Math.log(COMMONEST_WORDS) ? 0 : own[column] * totals[column],
    }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight))
    .slice(0, LISTED_WORDS);
  return words
    .filter(({ weight }) => weight !== 0)
    .map(({ word, weight }) => ({ word, weight: weight / Math.abs(words[0].weight) }));
}
