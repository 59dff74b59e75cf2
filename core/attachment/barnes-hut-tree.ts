import TinyQueue from 'tinyqueue';
import { buildKdTree } from '../graph/kd-tree';
import { dot } from '../linalg/vectors';
import { range } from './arrays';
import type { Points } from '../graph/kd-tree';

/** Up to this many nodes, every distance is measured. */
const EXACT_UP_TO = 2048;

/** How many cells a search opens in a larger set. More attributes need more, since cells are then less compact. */
function openingsFor(width: number): number {
  return 64 + width + 24 * Math.min(width, 12);
}

/** A partition of the nodes, as runs of a tree's `order`, with the mean squared distance from a point to each run. */
export interface Cells {
  count: number;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly distances: Float64Array;
}

export function createCells(room: number): Cells {
  const starts = new Int32Array(room);
  return { count: 0, starts, ends: starts.slice(), distances: new Float64Array(room) };
}

export function addCell(cells: Cells, start: number, end: number, distance: number): void {
  cells.starts[cells.count] = start;
  cells.ends[cells.count] = end;
  cells.distances[cells.count++] = distance;
}

export function squaredDistance(point: Float64Array, rows: Float64Array, row: number): number {
  let total = 0;
  for (let k = 0, at = row * point.length; k < point.length; k++, at++) total += (point[k] - rows[at]) ** 2;
  return total;
}

/**
 * A k-d tree over nodes' attributes, which sees a large set from a point as Barnes and Hut see stars: the near nodes
 * one by one, and the far ones in groups, at a cost that does not grow with their number.
 */
export class BarnesHutTree {
  /** The nodes, so that each cell is a run. */
  readonly order: Int32Array;
  /** The summed variance of the attributes. */
  readonly variance: number;
  /** No search finds more cells. */
  readonly room: number;
  private readonly openings: number;
  /** For a set that is measured whole: the attributes column by column, and then the nodes' squared norms. */
  private readonly columns?: Float64Array;
  private readonly centroids: Float64Array;
  private readonly squaredNorms: Float64Array;
  /** Each cell's run, with the mean squared distance of its nodes from their centroid. */
  private readonly cells: Cells;
  /** The first of a cell's two children, or 0. */
  private readonly children: Int32Array;
  private readonly distances: Float64Array;
  private readonly urgencies: Float64Array;

  constructor(points: Points, size: number, exactUpTo = EXACT_UP_TO) {
    const exact = size <= exactUpTo;
    const tree = buildKdTree(points, size, exact ? size : 1);
    const count = tree.children.length;
    this.order = tree.order;
    this.children = tree.children;
    this.cells = { count, starts: tree.starts, ends: tree.ends, distances: new Float64Array(count) };
    this.openings = openingsFor(points.dimensions);
    this.columns = exact ? columnsWithNorms(points, size) : undefined;
    this.room = exact ? size : this.openings + 1;
    this.centroids = new Float64Array(count * points.dimensions);
    this.squaredNorms = new Float64Array(count);
    this.distances = new Float64Array(count);
    this.urgencies = new Float64Array(count);
    for (let cell = count - 1; cell >= 0; cell--) this.measure(cell, points);
    this.variance = this.cells.distances[0];
  }

  /**
   * Overwrites `found` with the set as it looks from `point`. Distances are ‖f‖² + ‖c‖² − 2 f·c, in which most terms of
   * the product vanish, f being mostly tags.
   */
  search(point: Float64Array, found: Cells): void {
    if (this.columns) return this.measureAll(point, this.columns, found);
    found.count = 0;
    const { cells, children, distances, urgencies, centroids, squaredNorms } = this;
    const present = range(0, point.length).filter((k) => point[k] !== 0);
    const own = dot(point, point);
    const queue = new TinyQueue<number>([], (a, b) => urgencies[b] - urgencies[a]);
    const close = (cell: number): void =>
      addCell(found, cells.starts[cell], cells.ends[cell], distances[cell] + cells.distances[cell]);
    const measure = (cell: number): void => {
      let product = 0;
      for (let at = 0, row = cell * point.length; at < present.length; at++)
        product += point[present[at]] * centroids[row + present[at]];
      distances[cell] = Math.max(0, own + squaredNorms[cell] - 2 * product);
      urgencies[cell] = cells.distances[cell] / (distances[cell] + 1e-300);
    };
    const keep = (cell: number): void => (children[cell] > 0 ? queue.push(cell) : close(cell));

    // With many attributes all cells look equally wide, so the way down to the nearest leaf is taken first.
    let left = this.openings;
    let nearest = 0;
    measure(0);
    for (; children[nearest] > 0 && left > 0; left--) {
      const first = children[nearest];
      measure(first);
      measure(first + 1);
      nearest = distances[first] <= distances[first + 1] ? first : first + 1;
      keep(nearest === first ? first + 1 : first);
    }
    keep(nearest);
    for (; left > 0 && queue.length > 0; left--) {
      const first = children[queue.pop()!];
      for (let child = first; child <= first + 1; child++) {
        measure(child);
        keep(child);
      }
    }
    queue.data.forEach(close);
  }

  private measureAll(point: Float64Array, columns: Float64Array, found: Cells): void {
    const { starts, ends, distances } = found;
    const size = (found.count = this.order.length);
    const own = dot(point, point);
    for (let node = 0, norms = point.length * size; node < size; node++) {
      starts[node] = node;
      ends[node] = node + 1;
      distances[node] = own + columns[norms + node];
    }
    for (let k = 0; k < point.length; k++) {
      const factor = 2 * point[k];
      if (factor !== 0) for (let node = 0; node < size; node++) distances[node] -= factor * columns[k * size + node];
    }
  }

  /** Finds the cell's centroid and spread: a leaf's from its nodes, and another's from its children. */
  private measure(cell: number, { dimensions: width, values }: Points): void {
    const { centroids, squaredNorms, cells } = this;
    const sizeOf = (part: number): number => cells.ends[part] - cells.starts[part];
    const centroid = centroids.subarray(cell * width, (cell + 1) * width);
    let meanSquare = 0;
    const first = this.children[cell];
    if (first > 0) {
      for (let child = first; child <= first + 1; child++) {
        const share = sizeOf(child) / sizeOf(cell);
        for (let k = 0; k < width; k++) centroid[k] += share * centroids[child * width + k];
        meanSquare += share * (squaredNorms[child] + cells.distances[child]);
      }
    } else {
      for (let at = cells.starts[cell], share = 1 / sizeOf(cell); at < cells.ends[cell]; at++) {
        for (let k = 0, row = this.order[at] * width; k < width; k++) {
          centroid[k] += share * values[row + k];
          meanSquare += share * values[row + k] ** 2;
        }
      }
    }
    squaredNorms[cell] = dot(centroid, centroid);
    cells.distances[cell] = Math.max(0, meanSquare - squaredNorms[cell]);
  }
}

function columnsWithNorms({ dimensions: width, values }: Points, size: number): Float64Array {
  const columns = new Float64Array((width + 1) * size);
  for (let node = 0; node < size; node++) {
    for (let k = 0; k < width; k++) {
      columns[k * size + node] = values[node * width + k];
      columns[width * size + node] += values[node * width + k] ** 2;
    }
  }
  return columns;
}
