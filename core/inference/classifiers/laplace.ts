import type { Components } from '../../graph/components';
import { medianWeight, weightedDegrees, type Graph } from '../../graph/graph';
import { laplacian } from '../../graph/laplacians';
import { factorize } from '../../linalg/factorize';
import type { Solver } from '../../linalg/solver';
import { multiply } from '../../linalg/sparse';
import type { Model } from '../../model/model';
import type { Monitor } from '../../monitor';
import { indicatorColumns, type OneHot } from './classifier';

/** The graph with a mean weight of 1, for methods whose constants assume that. It shares the graph's ordering. */
export function withUnitWeights(graph: Graph): Graph {
  const unit = medianWeight(graph);
  return { ...graph, values: graph.values.map((weight) => weight / unit) };
}

/** Each component's node of highest degree, where a Laplacian is grounded best. */
export function groundNodes(graph: Graph, { of, sizes }: Components): Int32Array {
  const degrees = weightedDegrees(graph);
  const grounds = new Int32Array(sizes.length).fill(-1);
  of.forEach((component, node) => {
    if (grounds[component] < 0 || degrees[node] > degrees[grounds[component]]) grounds[component] = node;
  });
  return grounds;
}

/** Solves Lx = b, up to a constant in each component, for any b that sums to zero over each. */
export function groundedLaplacian({ engine, components }: Model, graph: Graph, monitor: Monitor): Solver {
  const matrix = laplacian(graph);
  for (const ground of groundNodes(graph, components)) matrix.diagonal[ground] += matrix.diagonal[ground] || 1;
  return factorize(engine, matrix, monitor);
}

export interface HarmonicExtension {
  /** L_UU + τI, with the rows and columns of I elsewhere. The caller disposes of it. */
  readonly solver: Solver;
  readonly scores: Float64Array[];
}

/**
 * F_S = Y and (L_UU + τI) F_U = A_US Y, for a graph with the model's edges and any weights. A component without
 * labels is held at zero at its ground node. The matrix keeps L's pattern, so the symbolic factor is reused.
 */
export function harmonicExtension(
  { engine, components, size }: Model,
  graph: Graph,
  labels: OneHot,
  { ridge = 0, monitor }: { ridge?: number; monitor: Monitor },
): HarmonicExtension {
  const fixed = new Uint8Array(size);
  const labelled = new Set(labels.nodes.map((node) => components.of[node]));
  for (const node of labels.nodes) fixed[node] = 1;
  for (const ground of groundNodes(graph, components)) if (!labelled.has(components.of[ground])) fixed[ground] = 1;

  const matrix = laplacian(graph);
  for (let node = 0; node < size; node++) {
    matrix.diagonal[node] = fixed[node] ? 1 : matrix.diagonal[node] + ridge;
    for (let at = graph.offsets[node]; at < graph.offsets[node + 1]; at++) {
      if (fixed[node] || fixed[graph.indices[at]]) matrix.values[at] = 0;
    }
  }

  const indicators = indicatorColumns(size, labels);
  const scores = indicators.map((indicator) => multiply(graph, indicator));
  for (const column of scores) for (const node of labels.nodes) column[node] = 0;
  const solver = factorize(engine, matrix, monitor);
  try {
    solver.solve(scores, monitor);
  } catch (error) {
    solver[Symbol.dispose]();
    throw error;
  }
  labels.nodes.forEach((node, k) => (scores[labels.columns[k]][node] = 1));
  return { solver, scores };
}

/** The scores alone. */
export function harmonicScores(...problem: Parameters<typeof harmonicExtension>): Float64Array[] {
  const { solver, scores } = harmonicExtension(...problem);
  solver[Symbol.dispose]();
  return scores;
}
