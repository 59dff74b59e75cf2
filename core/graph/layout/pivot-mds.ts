import { dot, scale, sum } from '../../linalg/vectors';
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
  const spread = Math.sqrt(columns[0].reduce((total, hops) => total + (hops - meanHops) ** 2, 0) / size);
  const isMesh = spread > MESH_SPREAD && size > SMALLEST_MESH;
  const diameter = columns[1].reduce((most, hops) => Math.max(most, hops));
  centrePowers(columns, isMesh && diameter ** 2 <= COMPACT * size ? MESH_POWER : 2);
  const gram = gramMatrix(columns, monitor);
  const points = createPoints(size);
  const found: Float64Array[] = [];
  for (const axis of [points.x, points.y]) {
    const { vector, value } = leadingEigenvector(gram, found, random);
    found.push(vector);
    columns.forEach((column, pivot) => {
      // C v has length σ = √value, and classical scaling wants √σ.
      const weight = value > 1e-9 ? vector[pivot] / value ** 0.25 : 0;
      for (let node = 0; node < size; node++) axis[node] += weight * column[node];
    });
  }
  return { points, isMesh };
}

/** Each pivot is the node farthest from those before it. */
function pivotDistances(links: Links, pivots: number, monitor: Monitor): Float32Array[] {
  const size = links.offsets.length - 1;
  const nearest = new Float32Array(size).fill(Infinity);
  const queue = new Int32Array(size);
  const columns: Float32Array[] = [];
  for (let pivot = 0; columns.length < pivots;) {
    monitor.checkpoint();
    const hops = hopsFrom(links, pivot, queue);
    columns.push(hops);
    for (let node = 0, farthest = -1; node < size; node++) {
      if (hops[node] < nearest[node]) nearest[node] = hops[node];
      if (nearest[node] <= farthest) continue;
      farthest = nearest[node];
      pivot = node;
    }
  }
  return columns;
}

function hopsFrom({ offsets, indices }: Links, source: number, queue: Int32Array): Float32Array {
  const hops = new Float32Array(queue.length).fill(-1);
  hops[source] = 0;
  queue[0] = source;
  for (let head = 0, tail = 1; head < tail; head++) {
    const node = queue[head];
    for (let at = offsets[node], end = offsets[node + 1]; at < end; at++) {
      if (hops[indices[at]] >= 0) continue;
      hops[indices[at]] = hops[node] + 1;
      queue[tail++] = indices[at];
    }
  }
  return hops;
}

function centrePowers(columns: Float32Array[], power: number): void {
  const size = columns[0].length;
  const powers = new Float64Array(size).map((_, hops) => hops ** power);
  const rowMeans = new Float64Array(size);
  for (const column of columns) {
    let mean = 0;
    for (let node = 0; node < size; node++) mean += powers[column[node]] / size;
    for (let node = 0; node < size; node++) {
      column[node] = powers[column[node]] - mean;
      rowMeans[node] += column[node] / columns.length;
    }
  }
  for (const column of columns) for (let node = 0; node < size; node++) column[node] -= rowMeans[node];
}

/** CᵀC, from an even sample of C's rows: it only has to settle two directions. */
function gramMatrix(columns: Float32Array[], monitor: Monitor): Float64Array[] {
  const stride = Math.ceil(columns[0].length / 10_000);
  const samples = columns.map((column) => {
    const sample = new Float64Array(Math.ceil(column.length / stride));
    for (let row = 0; row < sample.length; row++) sample[row] = column[row * stride];
    return sample;
  });
  monitor.checkpoint();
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
