import { SondeError } from '../errors';
import { unmonitored, type Monitor } from '../monitor';

/** Point p is `values[p · dimensions]` to `values[(p + 1) · dimensions − 1]`. */
export interface Points {
  readonly values: Float64Array;
  readonly dimensions: number;
}

/** The `count` neighbours of point p start at p · count, nearest first. */
export interface Neighbours {
  readonly count: number;
  readonly indices: Int32Array;
  readonly distances: Float64Array;
}

const LEAF_SIZE = 12;
/** The most coordinates that a search may compare, which take about a minute. The manual's page on importing states it. */
const MOST_COMPARISONS = 1e10;
const TRIAL_SEARCHES = 100;
const EARTH_RADIUS_KM = 6371.0088;

/** Each point's k nearest others by great-circle distance in kilometres, from degrees. */
export function nearestOnGlobe(
  longitudes: Float64Array,
  latitudes: Float64Array,
  k: number,
  monitor?: Monitor,
): Neighbours {
  const values = new Float64Array(3 * longitudes.length);
  longitudes.forEach((degrees, point) => {
    const [longitude, latitude] = [(degrees * Math.PI) / 180, (latitudes[point] * Math.PI) / 180];
    values[3 * point] = Math.cos(latitude) * Math.cos(longitude);
    values[3 * point + 1] = Math.cos(latitude) * Math.sin(longitude);
    values[3 * point + 2] = Math.sin(latitude);
  });
  // Chords order pairs as arcs do, and know neither poles nor a date line.
  const found = nearestNeighbours({ values, dimensions: 3 }, k, monitor);
  return {
    ...found,
    distances: found.distances.map((chord) => 2 * EARTH_RADIUS_KM * Math.asin(Math.min(1, chord / 2))),
  };
}

/**
 * Each point's k nearest others by Euclidean distance, exactly, from a k-d tree: O(n log n) where the points vary in few
 * directions. In many it nears O(n²), so the work is predicted from a few searches and refused past a limit.
 */
export function nearestNeighbours(points: Points, k: number, monitor: Monitor = unmonitored): Neighbours {
  const tree = new KdTree(points);
  const size = tree.order.length;
  const count = Math.max(0, Math.min(k, size - 1));
  const indices = new Int32Array(size * count);
  const distances = new Float64Array(size * count);
  const best = { slots: new Int32Array(count), squares: new Float64Array(count) };
  const search = (slot: number): void => {
    best.squares.fill(Infinity);
    tree.search(slot, best, 0, size, 0);
  };
  for (let trial = 0; trial < TRIAL_SEARCHES && count > 0; trial++) search(Math.floor((trial * size) / TRIAL_SEARCHES));
  refuseIfTooSlow(size, (tree.comparisons * size) / TRIAL_SEARCHES);

  for (let slot = 0; slot < size && count > 0; slot++) {
    if (slot % 64 === 0) {
      monitor.checkpoint();
      monitor.progress('Finding nearest neighbours', slot / size);
    }
    search(slot);
    for (let rank = 0; rank < count; rank++) {
      indices[tree.order[slot] * count + rank] = tree.order[best.slots[rank]];
      distances[tree.order[slot] * count + rank] = Math.sqrt(best.squares[rank]);
    }
  }
  return { count, indices, distances };
}

function refuseIfTooSlow(size: number, comparisons: number): void {
  if (comparisons <= MOST_COMPARISONS) return;
  const rows = Number((0.9 * size * Math.sqrt(MOST_COMPARISONS / comparisons)).toPrecision(2));
  throw new SondeError(
    'too-large',
    `The columns vary in so many ways that finding the nearest neighbours of ${size} rows is past Sonde's limit. ` +
      `Choose fewer columns (--neighbour-columns), use their first principal components, or import up to about ${rows} rows.`,
  );
}

interface Best {
  readonly slots: Int32Array;
  /** Squared distances, ascending. */
  readonly squares: Float64Array;
}

/** The points rearranged so that each range splits at its middle, along the axis on which it is widest. */
class KdTree {
  /** The point in each slot. */
  readonly order: Int32Array;
  /** How many coordinates the searches have compared. */
  comparisons = 0;
  private readonly values: Float64Array;
  private readonly dimensions: number;
  /** By the middle slot of the range that is split. */
  private readonly axes: Int32Array;
  private readonly cuts: Float64Array;
  /** How far the query lies outside the current cell along each axis. */
  private readonly gaps: Float64Array;

  constructor({ values, dimensions }: Points) {
    const size = values.length / dimensions;
    this.order = Int32Array.from({ length: size }, (_, point) => point);
    this.values = values;
    this.dimensions = dimensions;
    this.axes = new Int32Array(size);
    this.cuts = new Float64Array(size);
    this.gaps = new Float64Array(dimensions);
    this.split(0, size);
    this.values = values.map(
      (_, at) => values[this.order[Math.floor(at / dimensions)] * dimensions + (at % dimensions)],
    );
  }

  /** Improves `best` from the slots in [start, end), a cell at squared distance `bound` from the query. */
  search(query: number, best: Best, start: number, end: number, bound: number): void {
    if (end - start <= LEAF_SIZE) return this.scanLeaf(query, best, start, end);
    const middle = (start + end) >> 1;
    const axis = this.axes[middle];
    const offset = this.values[query * this.dimensions + axis] - this.cuts[middle];
    // On the cut, the query's own side goes first, so that equal points link to their fellows and not all to one hub.
    const lowFirst = offset < 0 || (offset === 0 && query < middle);
    this.search(query, best, lowFirst ? start : middle, lowFirst ? middle : end, bound);
    const gap = this.gaps[axis];
    const farBound = bound - gap * gap + offset * offset;
    if (farBound >= best.squares[best.squares.length - 1]) return;
    this.gaps[axis] = offset;
    this.search(query, best, lowFirst ? middle : start, lowFirst ? end : middle, farBound);
    this.gaps[axis] = gap;
  }

  private scanLeaf(query: number, { slots, squares }: Best, start: number, end: number): void {
    const { values, dimensions } = this;
    const last = squares.length - 1;
    const own = query * dimensions;
    for (let slot = start; slot < end; slot++) {
      const worst = squares[last];
      const other = slot * dimensions;
      let square = 0;
      let axis = 0;
      // Four axes between tests, since a branch that cannot be foreseen costs more than they do.
      for (; axis + 4 <= dimensions && square < worst; axis += 4) {
        const a = values[other + axis] - values[own + axis];
        const b = values[other + axis + 1] - values[own + axis + 1];
        const c = values[other + axis + 2] - values[own + axis + 2];
        const d = values[other + axis + 3] - values[own + axis + 3];
        square += a * a + b * b + (c * c + d * d);
      }
      for (; axis < dimensions && square < worst; axis++) {
        const difference = values[other + axis] - values[own + axis];
        square += difference * difference;
      }
      this.comparisons += axis;
      if (square >= worst || slot === query) continue;
      let rank = last;
      for (; rank > 0 && squares[rank - 1] > square; rank--) {
        squares[rank] = squares[rank - 1];
        slots[rank] = slots[rank - 1];
      }
      squares[rank] = square;
      slots[rank] = slot;
    }
  }

  private split(start: number, end: number): void {
    if (end - start <= LEAF_SIZE) return;
    const middle = (start + end) >> 1;
    const axis = (this.axes[middle] = this.widestAxis(start, end));
    this.select(start, end - 1, middle, axis);
    this.cuts[middle] = this.coordinate(middle, axis);
    this.split(start, middle);
    this.split(middle, end);
  }

  private coordinate(slot: number, axis: number): number {
    return this.values[this.order[slot] * this.dimensions + axis];
  }

  private widestAxis(start: number, end: number): number {
    const step = Math.ceil((end - start) / 128);
    const widths = Array.from({ length: this.dimensions }, (_, axis) => {
      let [least, most] = [Infinity, -Infinity];
      for (let slot = start; slot < end; slot += step) {
        least = Math.min(least, this.coordinate(slot, axis));
        most = Math.max(most, this.coordinate(slot, axis));
      }
      return most - least;
    });
    return widths.indexOf(Math.max(...widths));
  }

  /** Hoare's selection: afterwards nothing left of `wanted` is larger, and nothing right of it smaller. */
  private select(left: number, right: number, wanted: number, axis: number): void {
    const { order } = this;
    while (left < right) {
      // A scattered pivot, since sorted and mirrored inputs defeat the middle one.
      const pivot = this.coordinate(left + ((Math.imul(left + right, 0x9e3779b1) >>> 0) % (right - left + 1)), axis);
      let [low, high] = [left, right];
      while (low <= high) {
        while (this.coordinate(low, axis) < pivot) low++;
        while (this.coordinate(high, axis) > pivot) high--;
        if (low > high) break;
        const point = order[low];
        order[low++] = order[high];
        order[high--] = point;
      }
      if (high < wanted) left = low;
      if (wanted < low) right = high;
    }
  }
}
