import polylabel from 'polylabel';
import { sharedBorders } from '../../../graph/borders';
import { signedArea, type Areas } from '../../../graph/geometry';
import type { Reading } from '../format';
import type { Feature, Position } from './features';

/** Places each node well inside its area, and joins those that share a border. */
export function readPolygons(
  features: readonly Feature[],
  nodes: readonly number[],
  { draft, monitor }: Reading,
): Areas {
  const owners: number[] = [];
  const starts = [0];
  const points: number[] = [];
  features.forEach(({ polygons }, at) => {
    monitor.checkpoint();
    let largest: { polygon?: Position[][]; area: number } = { area: -1 };
    for (const polygon of polygons) {
      polygon.forEach((ring, inner) => {
        const area = signedArea(ring.flat());
        for (const [x, y] of area < 0 === inner > 0 ? ring : ring.toReversed()) points.push(x, y);
        if (inner === 0 && Math.abs(area) > largest.area) largest = { polygon, area: Math.abs(area) };
        owners.push(nodes[at]);
        starts.push(points.length);
      });
    }
    if (largest.polygon) draft.setPosition(nodes[at], ...innerPoint(largest.polygon, largest.area));
  });
  const rings = { starts: Int32Array.from(starts), points: Float64Array.from(points) };
  for (const [source, target] of sharedBorders(rings, owners, draft.ids.length, monitor))
    draft.addEdge(source, target, draft.nodeLines[source], true);
  return { ...rings, owners: owners.map((node) => draft.ids[node]) };
}

/** The pole of inaccessibility, since the centroid of a crescent lies outside it. */
function innerPoint(polygon: Position[][], area: number): Position {
  const [[x, y]] = polygon[0];
  // The search's work grows as its precision shrinks against the polygon's length, so a sliver gets a coarse one.
  const reach = polygon[0].reduce((furthest, point) => Math.max(furthest, Math.hypot(point[0] - x, point[1] - y)), 0);
  const [innerX, innerY] = polylabel(polygon, Math.max(Math.sqrt(area) / 20, reach / 500));
  return [innerX, innerY];
}
