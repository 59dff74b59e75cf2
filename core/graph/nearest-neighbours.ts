import { unmonitored, type Monitor } from '../monitor';
import { buildKdTree, gatherPoints, squaredDistance, type KdTree, type Points } from './kd-tree';
import { approximateNeighbours } from './neighbours/approximate';
import { NeighbourLists, SEARCH_STAGE, type Neighbours } from './neighbours/lists';

export type { Neighbours, Points };

const LEAF_SIZE = 16;
/** The coordinates that an exact search may compare: some seconds' worth, or what an approximate one would cost. */
const MOST_COMPARISONS = { inAll: 4e9, aPoint: 50_000 };
const TRIAL_SEARCHES = 100;
export const EARTH_RADIUS_KM = 6371.0088;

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
 * Each point's k nearest others by Euclidean distance. A k-d tree finds them exactly, in O(n log n) where the points vary
 * in few directions. In many it nears O(n²), so its work is predicted from a few searches, and past a limit the search
 * is approximate.
 */
export function nearestNeighbours(points: Points, k: number, monitor: Monitor = unmonitored): Neighbours {
  const size = points.values.length / points.dimensions;
  const count = Math.max(0, Math.min(k, size - 1));
  const tree = buildKdTree(points, size, LEAF_SIZE);
  const search = new TreeSearch(tree, gatherPoints(points, tree.order), new NeighbourLists(size, count));
  const allowed = Math.max(MOST_COMPARISONS.inAll / size, MOST_COMPARISONS.aPoint) * TRIAL_SEARCHES;
  const stride = Math.ceil(size / TRIAL_SEARCHES);
  for (let slot = 0; slot < size; slot += stride) {
    monitor.checkpoint();
    search.visit(slot, 0, 0);
    if (search.distanceCount * points.dimensions > allowed) return approximateNeighbours(points, count, monitor);
  }
  for (let slot = 0; slot < size; slot++) {
    if (slot % 64 === 0) {
      monitor.checkpoint();
      monitor.progress(SEARCH_STAGE, slot / size);
    }
    if (slot % stride > 0) search.visit(slot, 0, 0);
  }
  return search.lists.nearest(count, true, tree.order);
}

/** Searches a tree whose points are stored in its order. */
class TreeSearch {
  distanceCount = 0;
  /** How far the query lies outside the current cell along each axis. */
  private readonly gaps: Float64Array;

  constructor(
    private readonly tree: KdTree,
    private readonly points: Points,
    readonly lists: NeighbourLists,
  ) {
    this.gaps = new Float64Array(points.dimensions);
  }

  /** Improves the query's list from a cell at squared distance `bound` from it. */
  visit(query: number, cell: number, bound: number): void {
    const { tree, points, gaps } = this;
    const lower = tree.children[cell];
    if (lower === 0) return this.scan(query, tree.starts[cell], tree.ends[cell]);
    const axis = tree.axes[cell];
    const offset = points.values[query * points.dimensions + axis] - tree.cuts[cell];
    this.visit(query, offset > 0 ? lower + 1 : lower, bound);
    const gap = gaps[axis];
    const farBound = bound - gap * gap + offset * offset;
    if (farBound >= this.lists.bounds[query]) return;
    gaps[axis] = offset;
    this.visit(query, offset > 0 ? lower : lower + 1, farBound);
    gaps[axis] = gap;
  }

  private scan(query: number, start: number, end: number): void {
    const { points, lists } = this;
    const { bounds } = lists;
    this.distanceCount += end - start;
    for (let slot = start; slot < end && bounds[query] > 0; slot++) {
      const square = squaredDistance(points, query, slot, bounds[query]);
      if (square < bounds[query] && slot !== query) lists.offer(query, slot, square);
    }
  }
}
