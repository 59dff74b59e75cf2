import { addCombination, coordinates, projectOut, randomDirection } from '../../linalg/eigen/basis';
import { addScaled, dot, scale } from '../../linalg/vectors';
import type { Monitor } from '../../monitor';
import { createRandom, randomIndex } from '../../random';
import { buildKdTree, gatherPoints, squaredDistance, type Points } from '../kd-tree';
import { descend } from './descent';
import { NeighbourLists, SEARCH_STAGE, type Neighbours } from './lists';

/** Lists are this much longer than was asked for. Shorter ones are quicker, and miss more. */
const SPARE_ENTRIES = 20;
/** Wider points are searched in so many of their principal components, and the lists are then measured in full. */
const MOST_DIMENSIONS = 64;
const COMPONENT_SAMPLE = 2000;
const DISTANCES_A_POINT = 2500;

/** Nearly each point's `count` nearest others, in time linear in their number. `bench/neighbours.ts` measures the recall. */
export function approximateNeighbours(points: Points, count: number, monitor: Monitor): Neighbours {
  const size = points.values.length / points.dimensions;
  const width = Math.min(size - 1, count + SPARE_ENTRIES);
  const reduced = points.dimensions > MOST_DIMENSIONS ? principalComponents(points, size, monitor) : points;
  // In the tree's order near points lie near in memory, and those beside each other make a good first guess.
  const { order } = buildKdTree(reduced, size, width);
  const sorted = gatherPoints(reduced, order);
  const lists = new NeighbourLists(size, width);
  const random = createRandom(0);
  for (let point = 0; point < size; point++) {
    if (point % 1024 === 0) monitor.checkpoint();
    for (let step = 1; step <= width; step++) {
      // Some guesses are random, or the descent could not leave a cell of the tree.
      const other = (point + (2 * step <= width + 1 ? step : 1 + randomIndex(random, size - 1))) % size;
      const square = squaredDistance(sorted, point, other, Infinity);
      lists.offer(point, other, square);
      lists.offer(other, point, square);
    }
  }
  descend(lists, (a, b, bound) => squaredDistance(sorted, a, b, bound), DISTANCES_A_POINT * size, monitor);
  if (reduced === points) return lists.nearest(count, false, order);

  const measured = new NeighbourLists(size, count);
  lists.indices.forEach((other, at) => {
    if (at % 4096 === 0) monitor.checkpoint();
    if (other < 0) return;
    const point = Math.floor(at / width);
    const square = squaredDistance(points, order[point], order[other], Infinity);
    measured.offer(point, other, square);
    measured.offer(other, point, square);
  });
  return measured.nearest(count, false, order);
}

/** The points' leading components, roughly: two steps of subspace iteration on a sample of them. */
function principalComponents({ values, dimensions }: Points, size: number, monitor: Monitor): Points {
  const random = createRandom(0);
  const rowOf = (point: number): Float64Array => values.subarray(point * dimensions, (point + 1) * dimensions);
  const sample = Array.from({ length: COMPONENT_SAMPLE }, () => rowOf(randomIndex(random, size)).slice());
  const centre = addCombination(
    new Float64Array(dimensions),
    1 / sample.length,
    sample,
    Float64Array.from(sample, () => 1),
  );
  for (const row of sample) addScaled(row, -1, centre);

  const basis: Float64Array[] = [];
  while (basis.length < MOST_DIMENSIONS) basis.push(randomDirection(dimensions, basis, random));
  for (let step = 0; step < 2 * MOST_DIMENSIONS; step++) {
    monitor.checkpoint();
    const at = step % MOST_DIMENSIONS;
    const earlier = basis.slice(0, at);
    const image = addCombination(new Float64Array(dimensions), 1, sample, coordinates(sample, basis[at]));
    const length = Math.sqrt(dot(image, image));
    projectOut(earlier, image);
    const rest = Math.sqrt(dot(image, image));
    scale(image, 1 / rest);
    // Past the sample's rank only rounding error is left.
    basis[at] = rest > 1e-8 * length ? image : randomDirection(dimensions, earlier, random);
  }

  const components = new Float64Array(size * MOST_DIMENSIONS);
  for (let point = 0; point < size; point++) {
    if (point % 256 === 0) {
      monitor.checkpoint();
      monitor.progress(SEARCH_STAGE, 0);
    }
    components.set(coordinates(basis, rowOf(point)), point * MOST_DIMENSIONS);
  }
  return { values: components, dimensions: MOST_DIMENSIONS };
}
