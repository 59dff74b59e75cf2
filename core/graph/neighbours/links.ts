import { rowCount, type SparseRows } from '../../linalg/sparse';
import { unmonitored, type Monitor } from '../../monitor';
import type { EdgeList } from '../graph';
import { gatherPoints, type Points } from '../kd-tree';
import { nearestNeighbours, nearestOnGlobe } from '../nearest-neighbours';
import type { Coordinates } from '../network';
import { nearestByCosine } from './cosine';
import type { Neighbours } from './lists';

/** Each pair of which one is among the other's nearest, once, with their distance in `weights`. */
export type NearestLinks = EdgeList & Pick<Neighbours, 'exact'>;

/** By Euclidean distance. A point with a NaN gets no links. */
export function linkPoints(points: Points, k: number, monitor: Monitor = unmonitored): NearestLinks {
  return link(completeRows(points), k, byCoordinates(points), (rows) =>
    nearestNeighbours(gatherPoints(points, rows), k, monitor),
  );
}

/** By great-circle distance in kilometres, or else on the plane. A node without a position gets no links. */
export function linkPlaces({ x, y, geographic }: Coordinates, k: number, monitor: Monitor = unmonitored): NearestLinks {
  const points = { values: new Float64Array(2 * x.length).map((_, at) => (at % 2 ? y : x)[at >> 1]), dimensions: 2 };
  if (!geographic) return linkPoints(points, k, monitor);
  return link(completeRows(points), k, byCoordinates(points), (rows) => {
    const [longitudes, latitudes] = [x, y].map((degrees) => Float64Array.from(rows, (row) => degrees[row]));
    return nearestOnGlobe(longitudes, latitudes, k, monitor);
  });
}

/**
 * Sparse rows of unit length without negative entries, such as the TF-IDF of texts, by their Euclidean distance
 * √(2 − 2 cos). Rows with nothing in common are not linked.
 */
export function linkSimilarRows(matrix: SparseRows, k: number, monitor: Monitor = unmonitored): NearestLinks {
  const { offsets, indices, values } = matrix;
  const lengthOf = (row: number): number => offsets[row + 1] - offsets[row];
  function compare(first: number, second: number): number {
    let difference = lengthOf(first) - lengthOf(second);
    for (
      let own = offsets[first], other = offsets[second];
      difference === 0 && own < offsets[first + 1];
      own++, other++
    )
      difference = indices[own] - indices[other] || values[own] - values[other];
    return difference;
  }
  const filled = [...Array(rowCount(matrix)).keys()].filter((row) => lengthOf(row) > 0);
  return link(filled, k, compare, (rows) => nearestByCosine(matrix, rows, k, monitor));
}

function completeRows({ values, dimensions }: Points): number[] {
  const rows: number[] = [];
  for (let row = 0; row * dimensions < values.length; row++) {
    let axis = 0;
    while (axis < dimensions && !Number.isNaN(values[row * dimensions + axis])) axis++;
    if (axis === dimensions) rows.push(row);
  }
  return rows;
}

function byCoordinates({ values, dimensions }: Points): (first: number, second: number) => number {
  return (first, second) => {
    for (let axis = 0; axis < dimensions; axis++) {
      const difference = values[first * dimensions + axis] - values[second * dimensions + axis];
      if (difference !== 0) return difference;
    }
    return 0;
  };
}

/**
 * Equal rows are one place, or they would use up each other's neighbours. Each is linked to its next k fellows, and to
 * a row at each of the k nearest other places.
 * @param compare orders the rows, with 0 for equal ones
 * @param search finds the neighbours among some rows, which are distinct
 */
function link(
  rows: number[],
  k: number,
  compare: (first: number, second: number) => number,
  search: (rows: number[]) => Neighbours,
): NearestLinks {
  rows.sort(compare);
  const starts = [...rows.keys()].filter((at) => at === 0 || compare(rows[at - 1], rows[at]) !== 0);
  const { count, indices, distances, exact } = search(starts.map((start) => rows[start]));
  const sizeOf = (place: number): number => (starts[place + 1] ?? rows.length) - starts[place];
  const rowAt = (place: number, turn: number): number => rows[starts[place] + (turn % sizeOf(place))];
  const lists = (place: number, other: number): boolean =>
    indices.subarray(place * count, (place + 1) * count).includes(other);

  const [sources, targets, weights]: number[][] = [[], [], []];
  function add(source: number, target: number, distance: number): void {
    sources.push(source);
    targets.push(target);
    weights.push(distance);
  }
  for (let place = 0; place < starts.length; place++) {
    const size = sizeOf(place);
    for (let turn = 0; turn < size; turn++) {
      // In a small ring, a fellow that is reached by going round has been linked from its side.
      for (let step = 1; step <= Math.min(k, size - 1); step++)
        if (turn + step < size || size - step > k) add(rowAt(place, turn), rowAt(place, turn + step), 0);
      for (let at = place * count; at < (place + 1) * count && indices[at] >= 0; at++) {
        const other = indices[at];
        const linkedBack = other < place && turn < sizeOf(other) && lists(other, place);
        if (!linkedBack) add(rowAt(place, turn), rowAt(other, turn), distances[at]);
      }
    }
  }
  return {
    sources: Int32Array.from(sources),
    targets: Int32Array.from(targets),
    weights: Float64Array.from(weights),
    exact,
  };
}
