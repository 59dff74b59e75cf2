import * as z from 'zod';
import { SondeError } from '../../errors';
import { nodeCount, weightedDegrees, type Graph } from '../../graph/graph';
import { normalizedLaplacian } from '../../graph/laplacians';
import { addCombination, coordinates } from '../../linalg/eigen/basis';
import { symmetricEigenpairs, type Eigenpairs } from '../../linalg/eigen/dense';
import { lowestEigenpairs, type Semidefinite } from '../../linalg/eigen/lowest';
import { multiply } from '../../linalg/sparse';
import { addScaled, scale, sum } from '../../linalg/vectors';
import { parameter } from '../../parameters';
import type { Samples } from '../sampler';
import type { Part } from './by-component';

export const USUAL_BANDWIDTH = 50;
/** 2 GiB of eigenvectors, or of columns like them. */
export const MOST_NUMBERS = 2 ** 28;
/** Eigenvalues of V_SᵀV_S below this share of the largest are rounding. */
export const RANK_TOLERANCE = 1e-13;

export const bandwidthParameter = parameter(z.number().int().min(1).max(500).optional(), {
  title: 'Bandwidth (K)',
  description: 'How many of the smoothest eigenvectors the signal is taken to be made of.',
  placeholder: `the budget, up to ${USUAL_BANDWIDTH}`,
});

export const shiftParameter = parameter(z.enum(['adjacency', 'normalized']).default('adjacency'), {
  title: 'Graph shift',
  description: 'The matrix whose leading eigenvectors count as smooth. Those of the adjacency matrix gather on hubs.',
  options: { adjacency: 'Adjacency (A)', normalized: 'Normalized adjacency (I − N)' },
});
export type Shift = z.infer<typeof shiftParameter>;

/** V, the smoothest eigenvectors of a connected graph. For the normalized shift, `values` are those of N. */
export type Band = Eigenpairs;

export function bandwidthFor(samples: number, bandwidth?: number): number {
  return bandwidth ?? Math.min(samples, USUAL_BANDWIDTH);
}

/** A comparison asks for one band at every budget. Weak references last until its run ends, and no longer. */
const recentBands = new WeakMap<Graph, Map<string, WeakRef<Band>>>();

/** At least the usual number of vectors is computed, so that a band does not depend on what was asked for before. */
export function bandOf(part: Part, shift: Shift, width: number): Band {
  const { model, graph, monitor } = part;
  const count = Math.min(nodeCount(graph), Math.max(width, USUAL_BANDWIDTH));
  if (2 * count * nodeCount(graph) > MOST_NUMBERS) {
    throw new SondeError('too-large', `${count} eigenvectors of this graph need over 2 GiB. Use another method.`);
  }
  const bands = recentBands.get(model.graph) ?? new Map<string, WeakRef<Band>>();
  recentBands.set(model.graph, bands);
  const key = `${part.component} ${shift} ${count}`;
  let band = bands.get(key)?.deref();
  if (!band) {
    monitor.progress('Finding eigenvectors', 0);
    const problem = shift === 'normalized' ? normalizedProblem(graph) : adjacencyProblem(graph);
    band = lowestEigenpairs(model.engine, problem, count, monitor);
    bands.set(key, new WeakRef(band));
  }
  return { values: band.values.slice(0, width), vectors: band.vectors.slice(0, width) };
}

/** N of a connected graph, whose null vector is the root of the degrees. */
export function normalizedProblem(graph: Graph): Required<Semidefinite> {
  const degrees = weightedDegrees(graph);
  const volume = sum(degrees);
  const nullVector = degrees.map((degree) => (volume > 0 ? Math.sqrt(degree / volume) : 1));
  return { matrix: normalizedLaplacian(graph), nullVector };
}

/**
 * I − A / ρ, for a ρ just above A's largest eigenvalue. For any positive x that eigenvalue is at most the largest
 * (Ax)_i / x_i (Collatz and Wielandt), and power iteration tightens the bound.
 */
function adjacencyProblem(graph: Graph): Semidefinite {
  const x = new Float64Array(nodeCount(graph)).fill(1);
  const product = new Float64Array(x.length);
  let bound = Infinity;
  for (let round = 0; round < 30 && bound > 0; round++) {
    multiply(graph, x, product);
    let largest = 0;
    for (let i = 0; i < x.length; i++) largest = Math.max(largest, product[i] / x[i]);
    bound = Math.min(bound, largest);
    addScaled(x, 2 / bound, product);
    scale(x, 1 / 3);
  }
  const values = graph.values.map((weight) => -weight / (bound * (1 + 1e-5)));
  return { matrix: { ...graph, values, diagonal: x.fill(1) } };
}

/** V_v */
export function bandRow({ vectors }: Band, node: number): Float64Array {
  const row = new Float64Array(vectors.length);
  for (let k = 0; k < row.length; k++) row[k] = vectors[k][node];
  return row;
}

/** V_SᵀV_S */
export function gramMatrix(band: Band, nodes: readonly number[]): Float64Array[] {
  const gram = band.vectors.map(() => new Float64Array(band.vectors.length));
  for (const node of nodes) addOuterProduct(gram, 1, bandRow(band, node));
  return gram;
}

/** matrix += factor · xxᵀ */
export function addOuterProduct(matrix: readonly Float64Array[], factor: number, x: Float64Array): void {
  matrix.forEach((row, k) => addScaled(row, factor * x[k], x));
}

/** x̂ = V (V_SᵀV_S + diag penalties)⁺ V_Sᵀ y for each signal y. Without penalties that is V (V_S)⁺ y. */
export function fitBand(band: Band, { nodes, signals }: Samples, penalties: readonly number[] = []): Float64Array[] {
  const gram = gramMatrix(band, nodes);
  penalties.forEach((penalty, k) => (gram[k][k] += penalty));
  const { values, vectors } = symmetricEigenpairs(gram);
  const least = RANK_TOLERANCE * values[values.length - 1];
  const sampled = band.vectors.map((vector) => Float64Array.from(nodes, (node) => vector[node]));
  return signals.map((signal) => {
    const rotated = coordinates(vectors, coordinates(sampled, signal));
    const solved = rotated.map((entry, k) => (values[k] > least ? entry / values[k] : 0));
    const coefficients = addCombination(new Float64Array(gram.length), 1, vectors, solved);
    return addCombination(new Float64Array(band.vectors[0].length), 1, band.vectors, coefficients);
  });
}
