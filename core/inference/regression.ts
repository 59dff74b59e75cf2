import {
  addToRows,
  asColumn,
  columnMeans,
  combineRows,
  copyOf,
  joinColumns,
  rowAt,
  rowsOf,
  scaleColumns,
  scaleRows,
  takeRows,
  zeros,
  type Dense,
} from '../linalg/dense';
import { inverseOf, whitening } from '../linalg/dense-cholesky';
import { SHORT_PATIENCE_SECONDS } from '../linalg/factorize';
import { times, transposedTimes } from '../linalg/products';
import type { SparseVector } from '../linalg/sparse';
import { addScaled, sum } from '../linalg/vectors';
import { sampleRows } from '../model/measurements';
import type { Model } from '../model/model';
import { operatorView, ownVariance } from '../model/views/view';
import { ownVariances, type Views } from '../model/views/views';
import { diagonalBlock, withDiagonal } from '../model/views/weights';
import type { Monitor } from '../monitor';
import type { LabelFit } from './label-fit';

/** Gaussian-process regression of several columns Y on the views, about a level of zero mean and this variance. */
export interface Regression {
  readonly model: Model;
  readonly views: Views;
  readonly fit: LabelFit;
  readonly levelVariance: number;
  readonly rows: readonly SparseVector[];
  readonly answers: Dense;
  /** Each answer's variance besides the nugget. */
  readonly noises?: Float64Array;
  readonly monitor: Monitor;
}

/** Scores are what the views add to the level. */
export interface Regressed {
  /** A = V⁻¹Y */
  readonly coefficients: Dense;
  /** KCᵀA: a row for each node. */
  readonly scores: Dense;
  /** Some of the answers, each with its scores from a regression that has not seen it. */
  readonly heldOut: { readonly positions: readonly number[]; readonly scores: Dense };
}

/** Up to this many answers V is inverted, and each is left out in turn. Beyond, a share of them is held out together. */
const MOST_INVERTED = 400;
const HELD_OUT = { share: 0.25, most: 400 };

export function regress(problem: Regression): Regressed {
  const { views, rows, answers, noises, monitor } = problem;
  // The other way may factor the field twice, and again after each answer.
  const asQuick = Math.min(MOST_INVERTED, 2 * views.field.solvesPerFactor(monitor));
  if (rows.length <= Math.max(asQuick, views.field.afford(MOST_INVERTED, monitor))) return byInverse(problem);
  const positions = sampleRows(rows, Math.min(HELD_OUT.most, Math.ceil(HELD_OUT.share * rows.length)));
  const isHeldOut = new Set(positions);
  const kept = [...rows.keys()].filter((at) => !isHeldOut.has(at));
  // A system of its own: a preconditioner that has seen the held-out answers needs ten times the steps.
  const others = {
    ...problem,
    rows: kept.map((at) => rows[at]),
    answers: takeRows(answers, kept),
    noises: noises && Float64Array.from(kept, (at) => noises[at]),
  };
  const tested = positions.map((at) => rows[at]);
  const scores = spread(others, byProducts(others, TOLERANCE.ofHeldOut), tested);
  const coefficients = byProducts(problem, TOLERANCE.ofAll);
  return { coefficients, scores: spread(problem, coefficients), heldOut: { positions, scores } };
}

/** Of the residual. Held-out scores only calibrate, for which a rough solution is enough. */
const TOLERANCE = { ofAll: 3e-3, ofHeldOut: 3e-2, ofPreconditioner: 1e-5 };

function byProducts(problem: Regression, tolerance: number): Dense {
  using system = new LargeSystem(problem);
  return system.solve(problem.answers, tolerance);
}

/** The scores of all nodes, or of the rows `at`. */
function spread({ model, views, fit, rows, monitor }: Regression, coefficients: Dense, at?: SparseVector[]): Dense {
  const scores = zeros(at?.length ?? model.size, coefficients.columns);
  views.all.forEach(
    (view, j) =>
      fit.weights[j] && addScaled(scores.values, fit.weights[j], view.spread(rows, coefficients, monitor, at).values),
  );
  return scores;
}

function noisesOf({ model, views, fit, rows, noises }: Regression): Float64Array {
  const own = ownVariances(model.size, views.all, fit.weights, fit.nugget);
  return Float64Array.from(rows, (row, at) => ownVariance(row, own) + (noises?.[at] ?? 0));
}

/** Leaving answer i out takes (V⁻¹eᵢ) Aᵢ / V⁻¹ᵢᵢ from A, and so moves the level by its variance times the sum of that. */
function byInverse(problem: Regression): Regressed {
  const { model, views, fit, levelVariance, rows, answers, monitor } = problem;
  const covariance = diagonalBlock([...noisesOf(problem)]);
  views.all.forEach(
    (view, j) => fit.weights[j] && addScaled(covariance.values, fit.weights[j], view.among(rows, monitor).values),
  );
  addToRows(covariance, levelVariance, new Float64Array(rows.length).fill(1));
  const inverse = inverseOf(model.engine, whitening(model.engine, covariance)!);
  const coefficients = times(model.engine, inverse, answers);
  const scores = addToRows(copyOf(answers), -levelVariance * rows.length, columnMeans(coefficients));
  rowsOf(inverse).forEach((row, at) =>
    addScaled(rowAt(scores, at), (levelVariance * sum(row) - 1) / row[at], rowAt(coefficients, at)),
  );
  return { coefficients, scores: spread(problem, coefficients), heldOut: { positions: [...rows.keys()], scores } };
}

const MOST_ITERATIONS = 200;

/** V by its products alone, in time and memory that are linear in the answers. */
class LargeSystem implements Disposable {
  private readonly noises: Float64Array;
  /** The level's column and the features of the answered nodes, weighted. */
  private readonly features: Dense;
  private readonly precondition: (residuals: Dense) => Dense;
  private posterior?: Disposable;

  constructor(private readonly problem: Regression) {
    const { views, fit, rows, levelVariance } = problem;
    const explicit = [...views.all.keys()].filter((j) => views.all[j].features && fit.weights[j]);
    this.noises = noisesOf(problem);
    this.features = joinColumns(
      [
        asColumn(new Float64Array(rows.length).fill(1)),
        ...explicit.map((j) => combineRows(views.all[j].features!, rows)),
      ],
      [levelVariance, ...explicit.map((j) => fit.weights[j])].map(Math.sqrt),
    );
    this.precondition =
      fit.shares[0] > 0.5 ? this.invertField() : this.invertFeatures(1 - sum(explicit.map((j) => fit.shares[j])));
  }

  /** CKCᵀA, with the level. */
  private signal(coefficients: Dense): Dense {
    const { model, views, fit, rows, monitor } = this.problem;
    const loadings = transposedTimes(model.engine, this.features, coefficients);
    const product = times(model.engine, this.features, loadings);
    views.all.forEach((view, j) => {
      if (!view.features && fit.weights[j])
        addScaled(product.values, fit.weights[j], view.spread(rows, coefficients, monitor, rows).values);
    });
    return product;
  }

  /** V⁻¹Y, by preconditioned conjugate gradients on each column. */
  solve(answers: Dense, tolerance: number): Dense {
    const solution = zeros(answers.rows, answers.columns);
    const residuals = copyOf(answers);
    let directions = zeros(answers.rows, answers.columns);
    let sizes: Float64Array = new Float64Array(answers.columns).fill(Infinity);
    const enough = tolerance ** 2 * sum(columnDots(residuals, residuals));
    for (let step = 0; step < MOST_ITERATIONS && sum(columnDots(residuals, residuals)) > enough; step++) {
      this.problem.monitor.checkpoint();
      const corrections = this.precondition(residuals);
      const before = sizes;
      sizes = columnDots(residuals, corrections);
      addScaled(
        corrections.values,
        1,
        scaleColumns(
          directions,
          sizes.map((size, k) => size / before[k] || 0),
        ).values,
      );
      directions = corrections;
      const images = this.signal(directions);
      addScaled(images.values, 1, scaleRows(copyOf(directions), this.noises).values);
      const lengths = columnDots(directions, images).map((curvature, k) => sizes[k] / curvature || 0);
      addScaled(solution.values, 1, scaleColumns(copyOf(directions), lengths).values);
      addScaled(residuals.values, -1, scaleColumns(images, lengths).values);
    }
    return solution;
  }

  [Symbol.dispose](): void {
    this.posterior?.[Symbol.dispose]();
  }

  /** (D + UUᵀ)⁻¹ = D⁻¹ − D⁻¹U (I + UᵀD⁻¹U)⁻¹ UᵀD⁻¹, with the other views' variance added to the noises D. */
  private invertFeatures(otherVariance: number): (residuals: Dense) => Dense {
    const { engine } = this.problem.model;
    const precisions = this.noises.map((noise) => 1 / (noise + otherVariance));
    const scaled = scaleRows(copyOf(this.features), precisions);
    const core = withDiagonal(
      transposedTimes(engine, scaled, this.features),
      new Array<number>(scaled.columns).fill(1),
    );
    const w = whitening(engine, core)!.inverseFactor;
    return (residuals) => {
      const result = scaleRows(copyOf(residuals), precisions);
      const whitened = times(engine, w, transposedTimes(engine, scaled, residuals));
      addScaled(result.values, -1, times(engine, scaled, transposedTimes(engine, w, whitened)).values);
      return result;
    };
  }

  /** (N + CΩ₀⁻¹Cᵀ)⁻¹ = N⁻¹ − N⁻¹CSCᵀN⁻¹, with S the field's posterior covariance. */
  private invertField(): (residuals: Dense) => Dense {
    const { views, fit, rows, monitor } = this.problem;
    const variances = this.noises.map((noise) => (noise + 1 - fit.shares[0]) / fit.weights[0]);
    const precisions = variances.map((variance) => 1 / variance);
    const posterior = views.field.model.posterior(
      rows.map((row, at) => ({ row, variance: variances[at] })),
      monitor,
      SHORT_PATIENCE_SECONDS,
    );
    this.posterior = posterior;
    const covariance = operatorView(views.all[0], posterior.size, (columns) =>
      posterior.solve(columns, monitor, TOLERANCE.ofPreconditioner),
    );
    return (residuals) => {
      const result = scaleRows(copyOf(residuals), precisions);
      addScaled(result.values, -1, scaleRows(covariance.spread(rows, result, monitor, rows), precisions).values);
      return result;
    };
  }
}

function columnDots(a: Dense, b: Dense): Float64Array {
  const dots = new Float64Array(a.columns);
  for (let at = 0; at < a.values.length; at++) dots[at % a.columns] += a.values[at] * b.values[at];
  return dots;
}
