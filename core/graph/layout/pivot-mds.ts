import { less, mean } from '../../linalg/statistics';
import { addScaled, dot, scale, sum } from '../../linalg/vectors';
import type { Monitor } from '../../monitor';
import type { Random } from '../../random';
import { createPoints, type Links, type Points } from './points';

const POWER_STEPS = 60;
/** The standard deviation of the hops from a node to the others is about 1 in a small world, and above this in a mesh. */
const MESH_SPREAD = 15;
const SMALLEST_MESH = 20_000;
/**
 * Hops count the diagonal of a mesh as two sides, so their squares draw its corners out into horns. This power of them
 * gives straight sides. It would bend a long strip into an arch, so it is kept for compact meshes.
 */
const MESH_POWER = 1.2;
/** The most that a compact mesh's squared diameter is of its nodes. A square grid has 4. */
const COMPACT = 6;

export interface Sketch {
  points: Points;
  /** A large mesh or road map, whose distances alone draw it well. */
  isMesh: boolean;
}

/**
 * Brandes and Pich's pivot MDS, in O(pivots · edges + pivots² · nodes). With C the doubly centred squared distances
 * from every node to a few far-apart pivots, the axes are C times the two leading eigenvectors of CᵀC.
 */
export function pivotMds(links: Links, pivots: number, random: Random, monitor: Monitor): Sketch {
  const size = links.offsets.length - 1;
  const columns = pivotDistances(links, Math.min(pivots, size), monitor);
  const meanHops = sum(columns[0]) / size;
  let squares = 0;
  for (let node = 0; node < size; node++) squares += (columns[0][node] - meanHops) ** 2;
  const isMesh = Math.sqrt(squares / size) > MESH_SPREAD && size > SMALLEST_MESH;
  const diameter = diameterOf(columns[1]);
  const power = isMesh && diameter ** 2 <= COMPACT * size ? MESH_POWER : 2;
  // No two nodes are further apart than twice the distance that one of them reaches.
  const powers = Float64Array.from({ length: 2 * diameter + 1 }, (_, hops) => hops ** power);
  const gram = gramMatrix(columns, powers);
  const points = createPoints(size);
  const found: Float64Array[] = [];
  for (const axis of [points.x, points.y]) {
    const { vector, value } = leadingEigenvector(gram, found, random);
    found.push(vector);
    // C v has length σ = √value, and classical scaling wants √σ. With v centred, C's rows need not be.
    const centred = less(vector, mean(vector));
    columns.forEach((column, pivot) => {
      if (value > 1e-9) addPowers(axis, centred[pivot] / value ** 0.25, column, powers);
    });
    const middle = mean(axis);
    for (let node = 0; node < size; node++) axis[node] -= middle;
  }
  return { points, isMesh };
}

function diameterOf(hops: Int32Array): number {
  let most = 0;
  for (let node = 0; node < hops.length; node++) if (hops[node] > most) most = hops[node];
  return most;
}

function addPowers(axis: Float64Array, weight: number, hops: Int32Array, powers: Float64Array): void {
  for (let node = 0; node < axis.length; node++) axis[node] += weight * powers[hops[node]];
}

/** Each pivot is the node farthest from those before it. */
function pivotDistances(links: Links, pivots: number, monitor: Monitor): Int32Array[] {
  const size = links.offsets.length - 1;
  const nearest = new Int32Array(size).fill(size);
  const queue = new Int32Array(size);
  const columns: Int32Array[] = [];
  for (let pivot = 0; columns.length < pivots; pivot = farthestAfter(columns.at(-1)!, nearest)) {
    monitor.checkpoint();
    columns.push(hopsFrom(links, pivot, queue));
  }
  return columns;
}

/** Takes a new pivot's hops into `nearest`. */
function farthestAfter(hops: Int32Array, nearest: Int32Array): number {
  let farthest = 0;
  for (let node = 0, most = -1; node < hops.length; node++) {
    const least = (nearest[node] = Math.min(nearest[node], hops[node]));
    if (least <= most) continue;
    most = least;
    farthest = node;
  }
  return farthest;
}

function hopsFrom({ offsets, indices }: Links, source: number, queue: Int32Array): Int32Array {
  const hops = new Int32Array(queue.length).fill(-1);
  hops[source] = 0;
  queue[0] = source;
  for (let head = 0, tail = 1; head < tail; head++) {
    const node = queue[head];
    const next = hops[node] + 1;
    for (let at = offsets[node], end = offsets[node + 1]; at < end; at++) {
      const other = indices[at];
      if (hops[other] >= 0) continue;
      hops[other] = next;
      queue[tail++] = other;
    }
  }
  return hops;
}

/** CᵀC, from an even sample of C's rows: it only has to settle two directions. */
function gramMatrix(columns: Int32Array[], powers: Float64Array): Float64Array[] {
  const stride = Math.ceil(columns[0].length / 10_000);
  const rowMeans = new Float64Array(Math.ceil(columns[0].length / stride));
  const samples = columns.map((column) => {
    const sample = rowMeans.map((_, row) => powers[column[row * stride]]);
    return less(sample, mean(sample));
  });
  for (const sample of samples) addScaled(rowMeans, 1 / samples.length, sample);
  for (const sample of samples) addScaled(sample, -1, rowMeans);
  return samples.map((one) => Float64Array.from(samples, (other) => dot(one, other)));
}

function leadingEigenvector(
  matrix: Float64Array[],
  found: Float64Array[],
  random: Random,
): { vector: Float64Array; value: number } {
  const vector = Float64Array.from(matrix, () => random() - 0.5);
  const next = new Float64Array(vector.length);
  let value = 0;
  for (let step = 0; step < POWER_STEPS; step++) {
    for (let row = 0; row < next.length; row++) next[row] = dot(matrix[row], vector);
    for (const other of found) {
      const overlap = dot(next, other);
      for (let row = 0; row < next.length; row++) next[row] -= overlap * other[row];
    }
    value = Math.sqrt(dot(next, next));
    if (value === 0) break;
    vector.set(next);
    scale(vector, 1 / value);
  }
  return { vector, value };
}
