// Not through linalg/distributions, whose Student's t would add 20 ms to every command that only reads.
import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { bisectRight } from 'd3-array';
import type { Attribute } from '../graph/network';
import { standardise, zeros, type Dense } from '../linalg/dense';
import { evenSample } from '../linalg/principal-components';
import { less, mean, meanSquare, quantile, zScoreBy } from '../linalg/statistics';
import { sum, weightedDot } from '../linalg/vectors';
import { wordsOf } from './text';

export type ColumnKind = 'number' | 'category' | 'text';

const SAMPLED_CELLS = 2000;
/** Rarer categories are left out: each says too little to be learnt from a few hundred answers. */
const MOST_CATEGORIES = 32;

/** How a column can inform a model. Nothing for one that is constant, or in which next to no value recurs. */
export function columnKind({ kind, values }: Attribute): ColumnKind | undefined {
  if (kind === 'number') {
    const first = values.find((value) => !Number.isNaN(value));
    return values.some((value) => value !== first && !Number.isNaN(value)) ? 'number' : undefined;
  }
  const given = values.filter((value) => value !== '');
  if (given.every((value) => value === given[0])) {
    // A mark beside blanks, such as "x", is a yes and a no.
    return given.length > 1 && given.length < values.length ? 'category' : undefined;
  }
  const cells = Array.from(evenSample(given.length, SAMPLED_CELLS), (at) => tagsOf(given[at])).flat();
  const distinct = new Set(cells).size;
  const isVaried = distinct > Math.min(2 * MOST_CATEGORIES, cells.length / 2);
  if (isVaried && mean(cells.map((cell) => wordsOf(cell).length)) >= 2.5) return 'text';
  return distinct <= 0.6 * cells.length ? 'category' : undefined;
}

/** A column as numbers of mean 0 whose rows have a mean square length of 1. */
export interface EncodedColumn {
  readonly features: Dense;
  /** 1 where the node's value is missing, or is a category too rare to have a feature. Absent if there is none. */
  readonly gaps?: Float64Array;
}

/** `own` keeps a number's scale, `linear` that or its logarithm's, as a trend needs it, and `rank` only its order. */
export type NumberScale = 'own' | 'linear' | 'rank';

export function encodeColumn(attribute: Attribute, numberScale: NumberScale): EncodedColumn {
  const { width, write } = columnEncoder(attribute, numberScale);
  const features = zeros(attribute.values.length, width);
  const gaps = new Float64Array(features.rows);
  for (let node = 0; node < gaps.length; node++)
    if (!write(attribute.values[node], features.values, node * width)) gaps[node] = 1;
  const gapCount = sum(gaps);
  if (attribute.kind === 'number' && gapCount > 0) {
    const level = sum(features.values) / (gaps.length - gapCount);
    gaps.forEach((isGap, node) => isGap && (features.values[node] = level));
  }
  return { features: standardise(features), gaps: gapCount > 0 ? gaps : undefined };
}

/** Fitted to a column, it encodes any cell of its kind, a newcomer's too: a number as a score, a category as 0s and 1s. */
export interface ColumnEncoder {
  readonly width: number;
  /** The place of each category that has one. */
  readonly categories?: ReadonlyMap<string, number>;
  /** Writes over `width` zeros from `at`. For a gap it leaves them, and returns false. */
  readonly write: (cell: number | string, into: Float64Array, at: number) => boolean;
}

export function columnEncoder(
  { kind, values }: Attribute,
  numberScale: NumberScale,
  mostCategories = MOST_CATEGORIES,
): ColumnEncoder {
  if (kind === 'text') return categoryEncoder(values, mostCategories);
  // A column of 0s and 1s is a tag already.
  const isTag = values.every((value) => value === 0 || value === 1 || Number.isNaN(value));
  const encode = isTag ? Number : numberEncoder(values, numberScale);
  return {
    width: 1,
    write(cell, into, at) {
      const score = encode(cell as number);
      into[at] = score || 0;
      return !Number.isNaN(score);
    },
  };
}

/** Past this many standard deviations a score grows only as a logarithm, so that one wild cell cannot set a trend. */
const LINEAR_RANGE = 2.5;
/** Numbers that are never negative and have more skewness than this are taken as logarithms. */
const MOST_SKEWNESS = 1;
/** This share of the numbers at either end has no say in their scale. */
const TRIMMED = 0.01;
const NORMAL_SCORES = 512;

/** A map from numbers like these to scores of about unit spread. A missing number stays NaN. */
function numberEncoder(values: Float64Array, numberScale: NumberScale): (value: number) => number {
  // Gaps sort last.
  const all = values.toSorted();
  const sorted = all.subarray(0, all.findLastIndex((value) => !Number.isNaN(value)) + 1);
  if (numberScale === 'rank') return normalScorer(sorted);
  const trimmed = sorted.subarray(Math.round(TRIMMED * sorted.length), Math.round((1 - TRIMMED) * sorted.length));
  const kept = trimmed[0] < trimmed[trimmed.length - 1] ? trimmed : sorted;
  const unit = Math.max(-kept[0], kept[kept.length - 1]) || 1;
  const bulk = kept.map((value) => value / unit);
  const positive = bulk.subarray(bisectRight(bulk, 0));
  const shift = sorted[0] > 0 ? 0 : 0.1 * quantile(positive, 0.5);
  const isSkewed = numberScale === 'linear' && sorted[0] >= 0 && positive.length > 0 && skewness(bulk) > MOST_SKEWNESS;
  const transform = isSkewed ? (value: number) => Math.log(Math.max(value + shift, 1e-300)) : (value: number) => value;
  const zScore = zScoreBy(bulk.map(transform));
  return (value) => {
    const score = zScore(transform(value / unit));
    const excess = Math.abs(score) - LINEAR_RANGE;
    return excess > 0 ? Math.sign(score) * (LINEAR_RANGE + Math.log1p(Math.min(excess, 100))) : score;
  };
}

export function skewness(values: Float64Array): number {
  const centred = less(values, mean(values));
  return weightedDot(centred, centred, centred) / values.length / meanSquare(centred) ** 1.5 || 0;
}

/** Van der Waerden's scores: the normal quantile of a value's middle rank. */
function normalScorer(sorted: Float64Array): (value: number) => number {
  const steps = Math.min(NORMAL_SCORES, 2 * sorted.length + 1);
  const scores = Float64Array.from({ length: steps }, (_, step) => normalQuantile((step + 0.5) / steps, 0, 1));
  return (value) => {
    if (Number.isNaN(value)) return NaN;
    const rank = (countBelow(sorted, value, false) + countBelow(sorted, value, true)) / (2 * sorted.length);
    return scores[Math.min(steps - 1, Math.floor(rank * steps))];
  };
}

/** Without a branch or a comparator, which take most of the time of d3's search. */
function countBelow(sorted: Float64Array, value: number, orEqual: boolean): number {
  let count = 0;
  for (let left = sorted.length; left > 0; left >>= 1) {
    const probe = sorted[count + (left >> 1)];
    count += (left - (left >> 1)) & -Number(orEqual ? probe <= value : probe < value);
  }
  return count;
}

/** "Comedy|Drama" is two tags, and any other cell one. */
export function tagsOf(cell: string): string[] {
  return cell.includes('|') ? cell.split('|').map((tag) => tag.trim()) : [cell];
}

function categoryEncoder(cells: readonly string[], most: number): ColumnEncoder {
  const counts = new Map<string, number>();
  for (const cell of cells) for (const tag of tagsOf(cell)) counts.set(tag, (counts.get(tag) ?? 0) + 1);
  // A blank is a category of its own only beside a single mark.
  if (counts.size > 2) counts.delete('');
  const commonest = [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1)).slice(0, most);
  const categories = new Map(commonest.map(([name], column) => [name, column]));
  return {
    width: categories.size,
    categories,
    write(cell, into, at) {
      const tags = tagsOf(cell as string).filter((tag) => categories.has(tag));
      for (const tag of tags) into[at + categories.get(tag)!] = 1;
      return tags.length > 0;
    },
  };
}
