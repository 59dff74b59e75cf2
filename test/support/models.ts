import fc from 'fast-check';
import { inverse, Matrix } from 'ml-matrix';
import { graphFromEdges } from '../../core/graph/graph';
import { createModel } from '../../core/model/model';
import { modelSettings } from '../../core/model/settings';
import { engine } from './engine';
import { median } from 'd3-array';

// Small random models, and dense algebra on them that shares no code with the product.

/** `{ size, edges: [source, target, weight][] }`, with isolated nodes and several components unless `connected`. */
export function smallGraphs({ maxSize = 12, decades = 2, connected = false } = {}) {
  const weight = fc.integer({ min: 0, max: 100 }).map((step) => 10 ** (decades * (step / 100 - 0.5)));
  return fc.integer({ min: 2, max: maxSize }).chain((size) => {
    const node = fc.nat(size - 1);
    const tree = fc.array(fc.tuple(fc.nat(), weight), { minLength: size - 1, maxLength: size - 1 });
    const others = fc.array(fc.tuple(node, node, weight), { maxLength: 3 * size, size: 'max' });
    return fc.tuple(tree, others).map(([links, edges]) => ({
      size,
      edges: [
        ...(connected ? links.map(([draw, w], k) => [draw % (k + 1), k + 1, w]) : []),
        ...edges.filter(([a, b]) => a !== b),
      ],
    }));
  });
}

export const anySettings = fc.record({
  prior: fc.constantFrom('laplacian', 'normalized'),
  strength: fc.constantFrom(undefined, 0.3, 4),
  anchor: fc.constantFrom(1, 0.05, 10),
  ridge: fc.constantFrom(0, 0, 0.2),
  sigma: fc.constantFrom(0.1, 0.02, 1.5),
});

export function toGraph({ size, edges }) {
  const column = (k) => edges.map((edge) => edge[k]);
  const [sources, targets] = [Int32Array.from(column(0)), Int32Array.from(column(1))];
  return graphFromEdges(size, { sources, targets, weights: Float64Array.from(column(2)) });
}

export function toModel(small, settings = {}) {
  return createModel(engine, toGraph(small), modelSettings.parse(settings));
}

export function densePrior({ size, edges }, { prior = 'laplacian', strength = undefined, anchor = 1, ridge = 0 } = {}) {
  const adjacency = Matrix.zeros(size, size);
  let group = [...Array(size).keys()];
  for (const [a, b, weight] of edges) {
    adjacency.set(a, b, adjacency.get(a, b) + weight).set(b, a, adjacency.get(a, b));
    group = group.map((own) => (own === group[a] ? group[b] : own));
  }
  const degrees = adjacency.sum('row');
  const scaling = Matrix.diag(degrees.map((degree) => (prior === 'normalized' && degree ? degree ** -0.5 : 1)));
  const base = scaling.mmul(Matrix.diag(degrees).sub(adjacency)).mmul(scaling);
  const weights = adjacency.to1DArray().filter(Boolean);
  const unit = prior === 'laplacian' && weights.length ? median(weights) : 1;
  const springs = group.map((own) => (anchor * unit) / group.filter((other) => other === own).length);
  const scaled = base.add(Matrix.diag(springs)).mul(strength ?? 1 / unit);
  return scaled.add(Matrix.eye(size).mul(ridge));
}

/** tr W(Ω₀ + Σ vᵀv / variance)⁻¹ as a function of the observed rows of C. */
export function denseObjective(
  prior,
  { sigma = 0.1, noise = undefined, importances = undefined, rows = undefined } = {},
) {
  const c = rows ? new Matrix(rows) : Matrix.eye(prior.rows);
  return (observed) => {
    const precision = prior.clone();
    for (const row of observed) {
      const v = c.getRowVector(row);
      precision.add(
        v
          .transpose()
          .mmul(v)
          .div((noise?.[row] ?? sigma) ** 2),
      );
    }
    return inverse(precision)
      .diag()
      .reduce((total, d, node) => total + d * (importances?.[node] ?? 1), 0);
  };
}

export function toSparseRows(rows) {
  const entries = rows.map((row) => [...row.entries()].filter(([, value]) => value !== 0));
  const offsets = Int32Array.from({ length: rows.length + 1 }, (_, row) => entries.slice(0, row).flat().length);
  const flat = entries.flat();
  return {
    offsets,
    indices: Int32Array.from(flat, ([at]) => at),
    values: Float64Array.from(flat, ([, value]) => value),
  };
}

export function* subsets(items, size) {
  if (size === 0) return yield [];
  for (const [at, item] of items.entries())
    for (const rest of subsets(items.slice(at + 1), size - 1)) yield [item, ...rest];
}

export function relativeError(actual, expected) {
  const [a, b] = [actual, expected].map((value) => (typeof value === 'number' ? [value] : [...value]));
  return Math.max(...a.map((value, i) => Math.abs(value - b[i]))) / (Math.max(...b.map(Math.abs)) || 1);
}
