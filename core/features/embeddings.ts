import { medianWeight, weightedDegrees, type Graph } from '../graph/graph';
import type { Coordinates } from '../graph/network';
import { centre, fromRows, normaliseRows, scaleColumns, standardise, transposed, type Dense } from '../linalg/dense';
import type { Engine } from '../linalg/engine';
import { leadingAxes, orthonormal, randomMatrix, rotateToLeading } from '../linalg/principal-components';
import { sparseTimes, times, transposedTimes } from '../linalg/products';
import { recur } from '../linalg/recurrence';
import { mean } from '../linalg/statistics';
import type { Monitor } from '../monitor';
import { diffuse } from './smoothing';

/**
 * Unit rows along the principal axes of the rows' directions, each stretched by its spread to the power `stress`. A few
 * labels cannot find the leading directions of a text by themselves. Overwrites `rows`.
 */
export function themes(engine: Engine, rows: Dense, stress: number): Dense {
  const { scores, variances } = rotateToLeading(engine, centre(normaliseRows(centre(rows))), rows.columns);
  const stretches = variances.map((variance) => variance ** (stress / 2));
  return normaliseRows(scaleColumns(scores, stretches));
}

/** Steps of the Chebyshev filter between two orthogonalisations, and how many of those. */
const FILTER = { degree: 8, rounds: 3 };

/**
 * Where each node lies in the graph: a regularised spectral embedding (Qin and Rohe, 2013), smoothed over the links.
 * Adding to the degrees keeps the eigenvectors out of small side branches. They need not have converged: any smooth
 * directions will do.
 */
export function positions(engine: Engine, graph: Graph, rank: number, monitor: Monitor): Dense {
  const degrees = weightedDegrees(graph);
  // The mean degree, but for a few huge weights.
  const added = (medianWeight(graph) * graph.indices.length) / degrees.length / 2;
  const roots = degrees.map((degree) => (degree + added) ** -0.5);
  const values = new Float64Array(graph.values.length);
  for (let node = 0; node < roots.length; node++) {
    for (let at = graph.offsets[node]; at < graph.offsets[node + 1]; at++) {
      values[at] = graph.values[at] * roots[node] * roots[graph.indices[at]];
    }
  }
  const adjacency = { ...graph, values };
  // T₍k+1₎ = 2x T_k − T₍k−1₎ at x = 2λ + 1 stays within ±1 for every negative λ, and grows fastest for the largest.
  const matrix = {
    ...graph,
    values: values.map((value) => 4 * value),
    diagonal: new Float64Array(roots.length).fill(2),
  };
  let basis = randomMatrix(roots.length, rank);
  for (let round = 0; round < FILTER.rounds; round++)
    basis = orthonormal(
      engine,
      recur(engine, basis, { matrix, steps: FILTER.degree, from: 'before', share: -1 }, monitor),
    );
  const { variances, axes } = leadingAxes(transposedTimes(engine, basis, sparseTimes(engine, adjacency, basis)), rank);
  const cubes = variances.map((value) => value ** 3);
  const vectors = normaliseRows(times(engine, basis, scaleColumns(axes, cubes)));
  return normaliseRows(centre(diffuse(engine, graph, vectors, { restart: 0.3, rounds: 4 }, monitor)));
}

/** Points of mean 0 and mean square length 1: in the plane, or in space for places on the globe. A gap lies at 0. */
export function places({ x, y, geographic }: Coordinates): Dense {
  const radians = Math.PI / 180;
  const axes = geographic
    ? [
        x.map((longitude, node) => Math.cos(radians * longitude) * Math.cos(radians * y[node])),
        x.map((longitude, node) => Math.sin(radians * longitude) * Math.cos(radians * y[node])),
        y.map((latitude) => Math.sin(radians * latitude)),
      ]
    : [x, y];
  const centred = axes.map((axis) => {
    const level = mean(axis.filter((value) => !Number.isNaN(value)));
    return axis.map((value) => value - level || 0);
  });
  return standardise(transposed(fromRows(centred)));
}
