import { joinColumns, takeRows, zeros, type Dense } from '../linalg/dense';
import type { Engine } from '../linalg/engine';
import { evenSample, leadingAxes } from '../linalg/principal-components';
import { addTimes, transposedTimes } from '../linalg/products';
import { dot, scale, sum } from '../linalg/vectors';
import type { ValueFit } from './value-fit';

const SAMPLED_NODES = 4096;

/** A fit whose views, but for the field, are HHᵀ in units of the field's weight. */
export interface CondensedFit extends ValueFit {
  readonly features: Dense;
}

/**
 * Each feature costs a solve and a pass over the nodes, so at most `rank` are kept: the leading components of them all.
 * The variance of the rest counts as each node's own.
 */
export function condense(engine: Engine, fit: ValueFit, rank: number): CondensedFit {
  const { views, weights, own } = fit;
  const parts = views.slice(1).map(({ features }) => features!);
  const factors = parts.map((_, j) => Math.sqrt(weights[j + 1] / weights[0]));
  if (parts.length === 0) return { ...fit, features: zeros(own.length, 0) };
  if (sum(parts.map(({ columns }) => columns)) <= rank) return { ...fit, features: joinColumns(parts, factors) };

  const nodes = evenSample(own.length, SAMPLED_NODES);
  const sample = joinColumns(
    parts.map((part) => takeRows(part, nodes)),
    factors,
  );
  const { variances, axes } = leadingAxes(transposedTimes(engine, sample, sample), rank);
  const features = zeros(own.length, axes.columns);
  let first = 0;
  parts.forEach((part, j) => {
    const loadings = takeRows(
      axes,
      Array.from({ length: part.columns }, () => first++),
    );
    scale(loadings.values, factors[j]);
    addTimes(engine, features, part, loadings);
  });
  const leftOver = (weights[0] * Math.max(0, dot(sample.values, sample.values) - sum(variances))) / nodes.length;
  return { ...fit, features, own: own.map((variance) => variance + leftOver) };
}
