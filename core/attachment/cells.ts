import type { Points } from '../graph/kd-tree';
import { dot } from '../linalg/vectors';
import { pooledFloats, pooledIntegers } from './pool';

/** A partition of the nodes, as runs of an `order`, with the mean squared distance from a point to each run. */
export interface Cells {
  count: number;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly distances: Float64Array;
}

export function createCells(room: number): Cells {
  return { count: 0, starts: pooledIntegers(room), ends: pooledIntegers(room), distances: pooledFloats(room) };
}

export function addCell(cells: Cells, start: number, end: number, distance: number): void {
  cells.starts[cells.count] = start;
  cells.ends[cells.count] = end;
  cells.distances[cells.count++] = distance;
}

/** A set of nodes that can be seen from any point. */
export interface NodeSearch {
  readonly size: number;
  /** The nodes, so that each cell is a run. Absent if they keep their own. */
  readonly order?: Int32Array;
  /** The summed variance of their coordinates. */
  readonly variance: number;
  /** No search finds more cells. */
  readonly room: number;
  /** Overwrites `found` with the set as it looks from `point`. */
  search(point: Float64Array, found: Cells): void;
}

/** Measures every node, as ‖f‖² + ‖c‖² − 2 f·c. Most terms of the product vanish, f being mostly tags. */
export class ExhaustiveSearch implements NodeSearch {
  readonly variance: number = 0;
  readonly room: number;
  /** The coordinates column by column, and then the nodes' squared norms. */
  private readonly columns: Float64Array;

  constructor(
    { dimensions, values }: Points,
    readonly size: number,
  ) {
    const columns = pooledFloats((dimensions + 1) * size);
    for (let k = 0; k < dimensions; k++) {
      let [total, squares] = [0, 0];
      for (let node = 0; node < size; node++) {
        const value = (columns[k * size + node] = values[node * dimensions + k]);
        columns[dimensions * size + node] += value * value;
        total += value;
        squares += value * value;
      }
      this.variance += Math.max(0, squares / size - (total / size) ** 2);
    }
    this.columns = columns;
    this.room = size;
  }

  search(point: Float64Array, found: Cells): void {
    const { size, columns } = this;
    const { distances } = found;
    found.count = 0;
    const own = dot(point, point);
    for (let node = 0, norms = point.length * size; node < size; node++)
      addCell(found, node, node + 1, own + columns[norms + node]);
    for (let k = 0; k < point.length; k++) {
      const factor = 2 * point[k];
      if (factor === 0) continue;
      for (let node = 0; node < size; node++) distances[node] -= factor * columns[k * size + node];
    }
  }
}
