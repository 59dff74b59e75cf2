import { unmonitored, type Monitor } from '../../monitor';
import { createRandom, type Random } from '../../random';
import { nodeCount, type Graph } from '../graph';
import type { Network } from '../network';
import { meanEdgeLength, relax } from './forces';
import { placeByCoordinates } from './map';
import { packComponents } from './packing';
import { pivotMds } from './pivot-mds';
import { boundsOf, createPoints, level, transform, type Links, type Points } from './points';

/** x₀, y₀, x₁, y₁, … within the unit square, touching its left and top. y grows downward. */
export type Positions = Float32Array;

/** Nodes times steps that a whole layout may spend on forces: about a second. */
const FORCE_WORK = 2_000_000;
const FEWEST_STEPS = 8;

/** The file's coordinates where it has them, and otherwise a picture of the links. The same graph gives the same picture. */
export function layoutNetwork(
  { graph, coordinates }: Pick<Network, 'graph' | 'coordinates'>,
  monitor: Monitor = unmonitored,
): Positions {
  if (nodeCount(graph) === 0) return new Float32Array(0);
  const points = (coordinates && placeByCoordinates(graph, coordinates)) ?? placeByLinks(graph, monitor);
  const { left, top, width, height } = boundsOf(points);
  const extent = Math.max(width, height) || 1;
  const positions = new Float32Array(2 * points.x.length);
  for (let node = 0; node < points.x.length; node++) {
    positions[2 * node] = (points.x[node] - left) / extent;
    positions[2 * node + 1] = (points.y[node] - top) / extent;
  }
  return positions;
}

function placeByLinks(graph: Graph, monitor: Monitor): Points {
  const size = nodeCount(graph);
  const random = createRandom(0);
  const { order, starts, links } = byComponent(graph);
  const ordered = createPoints(size);
  const steps = Math.round(Math.min(250, Math.max(FEWEST_STEPS, FORCE_WORK / size)));
  const components = starts.slice(0, -1).map((from, component) => {
    const to = starts[component + 1];
    const points = { x: ordered.x.subarray(from, to), y: ordered.y.subarray(from, to) };
    if (to - from === 2) points.x[1] = 1;
    if (to - from <= 2) return points;
    const onProgress = (share: number): void =>
      monitor.progress('Drawing the graph', (from + share * (to - from)) / size);
    const own = { offsets: links.offsets.subarray(from, to + 1), indices: links.indices };
    const placed = placeComponent(own, { steps, random, monitor, onProgress });
    points.x.set(placed.x);
    points.y.set(placed.y);
    return points;
  });
  packComponents(components);
  const points = createPoints(size);
  for (let at = 0; at < size; at++) {
    points.x[order[at]] = ordered.x[at];
    points.y[order[at]] = ordered.y[at];
  }
  return points;
}

interface Effort {
  steps: number;
  random: Random;
  monitor: Monitor;
  onProgress(share: number): void;
}

/** Pivot MDS gives the overall shape and forces the detail. The result has about a unit square for each node. */
function placeComponent(links: Links, effort: Effort): Points {
  const { random, monitor } = effort;
  const size = links.offsets.length - 1;
  const { points, isMesh } = pivotMds(links, size > 300_000 ? 12 : 40, random, monitor);
  const steps = isMesh ? 0 : effort.steps;
  // Nodes at equal distances from every pivot start at one point, where no force could part them.
  const jitter = 0.3 * meanEdgeLength(links, points);
  for (let node = 0; node < size; node++) {
    points.x[node] += jitter * (random() - 0.5);
    points.y[node] += jitter * (random() - 0.5);
  }
  relax(links, points, steps, (step) => {
    monitor.checkpoint();
    effort.onProgress(step / steps);
  });
  level(points);
  const { width, height } = boundsOf(points);
  transform(points, Math.sqrt(size / Math.max(width * height, width ** 2 / size)));
  return points;
}

/**
 * Renumbers the nodes breadth first, which makes each component a run and keeps neighbours close in memory.
 * `links` names each neighbour by its place within the component.
 */
function byComponent({ offsets, indices }: Graph): { order: Int32Array; starts: number[]; links: Links } {
  const order = new Int32Array(offsets.length - 1);
  const place = new Int32Array(order.length).fill(-1);
  const links = { offsets: new Int32Array(offsets.length), indices: new Int32Array(indices.length) };
  const starts = [0];
  for (let root = 0, tail = 0, filled = 0; root < order.length; root++) {
    if (place[root] >= 0) continue;
    const start = tail;
    place[root] = 0;
    order[tail++] = root;
    for (let head = start; head < tail; head++) {
      for (let at = offsets[order[head]]; at < offsets[order[head] + 1]; at++) {
        if (place[indices[at]] < 0) {
          place[indices[at]] = tail - start;
          order[tail++] = indices[at];
        }
        links.indices[filled++] = place[indices[at]];
      }
      links.offsets[head + 1] = filled;
    }
    starts.push(tail);
  }
  return { order, starts, links };
}
