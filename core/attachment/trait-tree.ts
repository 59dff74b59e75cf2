import TinyQueue from 'tinyqueue';
import type { SparseRows } from '../linalg/sparse';
import { dot } from '../linalg/vectors';
import { range } from './arrays';
import type { Traits } from './traits';

/** Up to this many nodes, every distance is measured. */
const EXACT_UP_TO = 2048;

/** A cell's spread is a difference of squares, which below this is rounding error. */
const LEAST_SPREAD = 1e-12;

/** How many cells a search opens in a larger set. More traits need more, since cells are then less compact. */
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
 * A k-d tree over nodes' traits, which sees a large set from a point as Barnes and Hut see stars: the near nodes one
 * by one, and the far ones in groups, at a cost that does not grow with their number.
 */
export class TraitTree {
  /** The nodes, so that each cell is a run. */
  readonly order: Int32Array;
  /** The summed variance of the traits. */
  readonly variance: number;
  /** No search finds more cells. */
  readonly room: number;
  private readonly openings: number;
  /** For a set that is measured whole: the traits column by column, and then the nodes' squared norms. */
  private readonly columns?: Float64Array;
  private readonly centroids: Float64Array;
  private readonly squaredNorms: Float64Array;
  /** Each cell's run, with the mean squared distance of its nodes from their centroid. */
  private readonly cells: Cells;
  /** The first of a cell's two children, or 0. */
  private readonly children: Int32Array;
  private readonly distances: Float64Array;
  private readonly urgencies: Float64Array;

  constructor(
    private readonly traits: Traits,
    size: number,
    exactUpTo = EXACT_UP_TO,
  ) {
    const exact = size <= exactUpTo;
    const most = exact ? 1 : 2 * size;
    this.order = new Int32Array(size).map((_, node) => node);
    this.openings = openingsFor(traits.width);
    this.columns = exact ? columnsWithNorms(traits, size) : undefined;
    this.room = exact ? size : this.openings + 1;
    this.centroids = new Float64Array(most * traits.width);
    this.squaredNorms = new Float64Array(most);
    this.cells = createCells(most);
    this.children = new Int32Array(most);
    this.distances = new Float64Array(most);
    this.urgencies = new Float64Array(most);
    addCell(this.cells, 0, size, 0);
    const rows = nonzeroTraits(traits, size);
    const variances = new Float64Array(traits.width);
    for (let cell = 0; cell < this.cells.count; cell++) {
      const widest = this.measure(cell, rows, variances);
      if (!exact && this.cells.distances[cell] > LEAST_SPREAD) this.divide(cell, widest);
    }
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

    // With many traits all cells look equally wide, so the way down to the nearest leaf is taken first.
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

  /** Finds the cell's centroid and spread, and returns the trait that varies most in it. */
  private measure(cell: number, { offsets, indices, values }: SparseRows, variances: Float64Array): number {
    const { width } = this.traits;
    const [start, end] = [this.cells.starts[cell], this.cells.ends[cell]];
    const { centroids, order } = this;
    const centroid = cell * width;
    variances.fill(0);
    for (let at = start; at < end; at++) {
      for (let entry = offsets[order[at]], last = offsets[order[at] + 1]; entry < last; entry++) {
        centroids[centroid + indices[entry]] += values[entry];
        variances[indices[entry]] += values[entry] * values[entry];
      }
    }
    let [widest, spread, squaredNorm] = [0, 0, 0];
    for (let k = 0; k < width; k++) {
      const mean = (centroids[centroid + k] /= end - start);
      variances[k] = Math.max(0, variances[k] / (end - start) - mean * mean);
      spread += variances[k];
      squaredNorm += mean * mean;
      if (variances[k] > variances[widest]) widest = k;
    }
    this.cells.distances[cell] = spread;
    this.squaredNorms[cell] = squaredNorm;
    return widest;
  }

  /** At the mean, not the median, so that nodes of one category stay together. */
  private divide(cell: number, trait: number): void {
    const { order, cells } = this;
    const { width, values } = this.traits;
    const threshold = this.centroids[cell * width + trait];
    const [start, end] = [cells.starts[cell], cells.ends[cell]];
    let middle = start;
    for (let at = start; at < end; at++) {
      const node = order[at];
      if (values[node * width + trait] > threshold) continue;
      order[at] = order[middle];
      order[middle++] = node;
    }
    if (middle === start || middle === end) return;
    this.children[cell] = cells.count;
    addCell(cells, start, middle, 0);
    addCell(cells, middle, end, 0);
  }
}

function nonzeroTraits({ width, values: dense }: Traits, size: number): SparseRows {
  let count = 0;
  for (let at = 0; at < size * width; at++) if (dense[at] !== 0) count++;
  const [offsets, indices, values] = [new Int32Array(size + 1), new Int32Array(count), new Float64Array(count)];
  for (let node = 0, entry = 0; node < size; offsets[++node] = entry) {
    for (let k = 0; k < width; k++) {
      if (dense[node * width + k] === 0) continue;
      indices[entry] = k;
      values[entry++] = dense[node * width + k];
    }
  }
  return { offsets, indices, values };
}

function columnsWithNorms({ width, values }: Traits, size: number): Float64Array {
  const columns = new Float64Array((width + 1) * size);
  for (let node = 0; node < size; node++) {
    for (let k = 0; k < width; k++) {
      columns[k * size + node] = values[node * width + k];
      columns[width * size + node] += values[node * width + k] ** 2;
    }
  }
  return columns;
}
