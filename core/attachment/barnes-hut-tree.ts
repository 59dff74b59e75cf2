import TinyQueue from 'tinyqueue';
import { buildKdTree } from '../graph/kd-tree';
import { dot } from '../linalg/vectors';
import { addCell, type Cells, type NodeSearch } from './cells';
import type { Points } from '../graph/kd-tree';

/** How many cells a search opens. More attributes need more, since cells are then less compact. */
function openingsFor(width: number): number {
  return 64 + width + 24 * Math.min(width, 12);
}

/**
 * A k-d tree over nodes' attributes, which sees a large set from a point as Barnes and Hut see stars: the near nodes
 * one by one, and the far ones in groups, at a cost that does not grow with their number.
 */
export class BarnesHutTree implements NodeSearch {
  readonly order: Int32Array;
  readonly variance: number;
  readonly room: number;
  private readonly openings: number;
  private readonly centroids: Float64Array;
  private readonly squaredNorms: Float64Array;
  /** Each cell's run, with the mean squared distance of its nodes from their centroid. */
  private readonly cells: Cells;
  /** The first of a cell's two children, or 0. */
  private readonly children: Int32Array;
  private readonly distances: Float64Array;
  /** How wide each cell looks. The widest are opened first. */
  private readonly urgencies: Float64Array;
  private readonly byUrgency = (a: number, b: number): number => this.urgencies[b] - this.urgencies[a];

  constructor(
    points: Points,
    readonly size: number,
  ) {
    const tree = buildKdTree(points, size, 1);
    const count = tree.children.length;
    this.order = tree.order;
    this.children = tree.children;
    this.cells = { count, starts: tree.starts, ends: tree.ends, distances: new Float64Array(count) };
    this.openings = openingsFor(points.dimensions);
    this.room = this.openings + 1;
    this.centroids = new Float64Array(count * points.dimensions);
    this.squaredNorms = new Float64Array(count);
    this.distances = new Float64Array(count);
    this.urgencies = new Float64Array(count);
    for (let cell = count - 1; cell >= 0; cell--) this.measure(cell, points);
    this.variance = this.cells.distances[0];
  }

  search(point: Float64Array, found: Cells): void {
    found.count = 0;
    const { cells, children, distances } = this;
    const present = [...point.keys()].filter((k) => point[k] !== 0);
    const own = dot(point, point);
    const queue = new TinyQueue<number>([], this.byUrgency);
    const close = (cell: number): void =>
      addCell(found, cells.starts[cell], cells.ends[cell], distances[cell] + cells.distances[cell]);
    const keep = (cell: number): void => (children[cell] > 0 ? queue.push(cell) : close(cell));

    // With many attributes all cells look equally wide, so the way down to the nearest leaf is taken first.
    let left = this.openings;
    let nearest = 0;
    this.locate(0, point, present, own);
    for (; children[nearest] > 0 && left > 0; left--) {
      const lower = children[nearest];
      const isLower = this.locate(lower, point, present, own) <= this.locate(lower + 1, point, present, own);
      nearest = isLower ? lower : lower + 1;
      keep(isLower ? lower + 1 : lower);
    }
    keep(nearest);
    for (; left > 0 && queue.length > 0; left--) {
      const lower = children[queue.pop()!];
      for (let child = lower; child <= lower + 1; child++) {
        this.locate(child, point, present, own);
        keep(child);
      }
    }
    queue.data.forEach(close);
  }

  /** Records the squared distance to the centroid, ‖f‖² + ‖c‖² − 2 f·c, from f's `present` entries and `own` ‖f‖². */
  private locate(cell: number, point: Float64Array, present: readonly number[], own: number): number {
    let product = 0;
    for (let at = 0, row = cell * point.length; at < present.length; at++)
      product += point[present[at]] * this.centroids[row + present[at]];
    const distance = (this.distances[cell] = Math.max(0, own + this.squaredNorms[cell] - 2 * product));
    this.urgencies[cell] = this.cells.distances[cell] / (distance + 1e-300);
    return distance;
  }

  /** Finds the cell's centroid and spread: a leaf's from its nodes, and another's from its children. */
  private measure(cell: number, { dimensions: width, values }: Points): void {
    const { centroids, squaredNorms, cells } = this;
    const sizeOf = (part: number): number => cells.ends[part] - cells.starts[part];
    const own = cell * width;
    let [meanSquare, squaredNorm] = [0, 0];
    const first = this.children[cell];
    if (first > 0) {
      for (let child = first; child <= first + 1; child++) {
        const share = sizeOf(child) / sizeOf(cell);
        for (let k = 0; k < width; k++) centroids[own + k] += share * centroids[child * width + k];
        meanSquare += share * (squaredNorms[child] + cells.distances[child]);
      }
    } else {
      for (let at = cells.starts[cell], share = 1 / sizeOf(cell); at < cells.ends[cell]; at++) {
        for (let k = 0, row = this.order[at] * width; k < width; k++) {
          centroids[own + k] += share * values[row + k];
          meanSquare += share * values[row + k] ** 2;
        }
      }
    }
    for (let k = 0; k < width; k++) squaredNorm += centroids[own + k] ** 2;
    squaredNorms[cell] = squaredNorm;
    cells.distances[cell] = Math.max(0, meanSquare - squaredNorms[cell]);
  }
}
