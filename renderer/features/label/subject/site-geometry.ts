import type { Network } from '../../../../core/contract';
import { EARTH_RADIUS_KM } from '../../../../core/contract/view';
import { formatNumber } from '../../../../core/numbers';

type Coordinates = NonNullable<Network['coordinates']>;

const RADIAN = Math.PI / 180;
const COMPASS = ['N', 'NE', 'E', 'SE', 'S', 'SW', 'W', 'NW'];

/** Where a node lies as seen from the site: in kilometres on the globe, and otherwise in the file's own unit. */
export interface Place {
  node: number;
  east: number;
  north: number;
  distance: number;
}

export interface Box {
  west: number;
  east: number;
  south: number;
  north: number;
}

/**
 * Places nodes around a site, and leaves out those without a position. On the globe this is the azimuthal equidistant
 * projection, so every distance and bearing from the site is true, also near a pole or across the date line.
 */
export function placesAround({ x, y, geographic }: Coordinates, site: number, nodes: Iterable<number>): Place[] {
  const [sin0, cos0] = [Math.sin(y[site] * RADIAN), Math.cos(y[site] * RADIAN)];
  const places: Place[] = [];
  for (const node of nodes) {
    let [east, north] = [x[node] - x[site], y[node] - y[site]];
    if (Number.isNaN(east)) continue;
    if (geographic) {
      const [sin, cos, turn] = [Math.sin(y[node] * RADIAN), Math.cos(y[node] * RADIAN), east * RADIAN];
      [east, north] = [cos * Math.sin(turn), cos0 * sin - sin0 * cos * Math.cos(turn)];
      const sine = Math.hypot(east, north);
      const stretch = sine && (EARTH_RADIUS_KM * Math.atan2(sine, sin0 * sin + cos0 * cos * Math.cos(turn))) / sine;
      [east, north] = [east * stretch, north * stretch];
    }
    places.push({ node, east, north, distance: Math.hypot(east, north) });
  }
  return places;
}

/** The least box that holds the places and the site. */
export function boxAround(places: readonly Place[]): Box {
  const box = { west: 0, east: 0, south: 0, north: 0 };
  for (const { east, north } of places) {
    [box.west, box.east] = [Math.min(box.west, east), Math.max(box.east, east)];
    [box.south, box.north] = [Math.min(box.south, north), Math.max(box.north, north)];
  }
  return box;
}

export interface Viewport {
  /** Pixels a unit. */
  scale: number;
  x(east: number): number;
  y(north: number): number;
  /** All that is in sight. */
  box: Box;
}

/** Centres a box in a picture, at one scale for both axes. */
export function fit({ west, east, south, north }: Box, width: number, height: number, margin: number): Viewport {
  const tightest = Math.min((width - 2 * margin) / (east - west), (height - 2 * margin) / (north - south));
  const scale = Number.isFinite(tightest) && tightest > 0 ? tightest : 1;
  const [left, top] = [(west + east - width / scale) / 2, (south + north + height / scale) / 2];
  return {
    scale,
    x: (at) => (at - left) * scale,
    y: (at) => (top - at) * scale,
    box: { west: left, east: left + width / scale, south: top - height / scale, north: top },
  };
}

export function distanceText(distance: number, geographic: boolean): string {
  if (!geographic) return formatNumber(distance, 2);
  return distance < 1 ? `${formatNumber(1000 * distance, 2)} m` : `${formatNumber(distance, 2)} km`;
}

export function compassPoint({ east, north, distance }: Place): string {
  return distance > 0 ? COMPASS.at(Math.round(Math.atan2(east, north) / (45 * RADIAN)))! : '';
}
