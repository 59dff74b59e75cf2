import { median } from '../../linalg/statistics';
import type { Graph } from '../graph';
import type { Coordinates } from '../network';
import { boundsOf, GOLDEN_ANGLE, type Points } from './points';

/** The nodes where the file puts them, or nothing when it places too few of them to make a picture. */
export function placeByCoordinates(graph: Graph, coordinates: Coordinates): Points | undefined {
  const points = { x: coordinates.x.slice(), y: coordinates.y.map((y) => -y) };
  const placed = points.x.reduce((count, x) => count + Number(Number.isFinite(x)), 0);
  if (placed < points.x.length / 2) return undefined;
  if (coordinates.geographic) project(points);
  const { width, height } = boundsOf(points);
  if (!(width + height > 0)) return undefined;
  if (placed < points.x.length) placeTheRest(graph, points);
  return points;
}

/** Equirectangular, true to scale at the median latitude, and cut where the longitudes leave their widest gap. */
function project({ x: longitudes, y: latitudes }: Points): void {
  const sorted = longitudes.filter(Number.isFinite).sort();
  let [westmost, widestGap] = [sorted[0], sorted[0] + 360 - sorted[sorted.length - 1]];
  for (let at = 1; at < sorted.length; at++) {
    // A map of the whole world keeps its usual edges.
    if (sorted[at] - sorted[at - 1] <= Math.max(widestGap, 60)) continue;
    [westmost, widestGap] = [sorted[at], sorted[at] - sorted[at - 1]];
  }
  const narrowing = Math.max(0.1, Math.cos((median(latitudes.filter(Number.isFinite)) * Math.PI) / 180));
  for (let node = 0; node < longitudes.length; node++) {
    longitudes[node] = narrowing * (longitudes[node] + (longitudes[node] < westmost ? 360 : 0));
  }
}

/** A node without coordinates goes beside a neighbour that has some, or else in rows under the picture. */
function placeTheRest({ offsets, indices }: Graph, points: Points): void {
  const { x, y } = points;
  const { left, top, width, height } = boundsOf(points);
  const extent = Math.max(width, height);
  const spacing = (0.3 * extent) / Math.sqrt(x.length);
  const queue = [...x.keys()].filter((node) => Number.isFinite(x[node]));
  for (const node of queue) {
    for (const other of indices.subarray(offsets[node], offsets[node + 1])) {
      if (Number.isFinite(x[other])) continue;
      x[other] = x[node] + spacing * Math.cos(GOLDEN_ANGLE * queue.length);
      y[other] = y[node] + spacing * Math.sin(GOLDEN_ANGLE * queue.length);
      queue.push(other);
    }
  }
  const perRow = Math.ceil(extent / spacing);
  for (let node = 0, slot = 0; node < x.length; node++) {
    if (Number.isFinite(x[node])) continue;
    x[node] = left + spacing * (slot % perRow);
    y[node] = top + height + spacing * (3 + Math.floor(slot++ / perRow));
  }
}
