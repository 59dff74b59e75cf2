import { sum } from '../../linalg/vectors';

export interface Points {
  readonly x: Float64Array;
  readonly y: Float64Array;
}

export interface Bounds {
  left: number;
  top: number;
  width: number;
  height: number;
}

/** The pattern of a connected graph. `offsets` need not start at 0. Layouts leave the weights aside. */
export interface Links {
  readonly offsets: Int32Array;
  readonly indices: Int32Array;
}

/** Successive multiples of this angle spread evenly around a circle. */
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

const TURNS = Array.from({ length: 90 }, (_, turn) => (turn * Math.PI) / 90).map((angle) => ({
  cos: Math.cos(angle),
  sin: Math.sin(angle),
}));

export function createPoints(size: number): Points {
  return { x: new Float64Array(size), y: new Float64Array(size) };
}

/** Points without a position are left out. */
export function boundsOf({ x, y }: Points): Bounds {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity];
  for (let at = 0; at < x.length; at++) {
    if (x[at] < left) left = x[at];
    if (x[at] > right) right = x[at];
    if (y[at] < top) top = y[at];
    if (y[at] > bottom) bottom = y[at];
  }
  return { left, top, width: right - left, height: bottom - top };
}

/** p ← factor · p + (dx, dy) */
export function transform({ x, y }: Points, factor: number, dx = 0, dy = 0): void {
  for (let at = 0; at < x.length; at++) {
    x[at] = factor * x[at] + dx;
    y[at] = factor * y[at] + dy;
  }
}

/** Centres the points on the origin and turns them to be as low as they can, since windows and pages are wide. */
export function level(points: Points): void {
  const { x, y } = points;
  transform(points, 1, -sum(x) / x.length, -sum(y) / y.length);
  let best = { height: Infinity, cos: 1, sin: 0 };
  const stride = Math.ceil(x.length / 20_000);
  for (const { cos, sin } of TURNS) {
    let [top, bottom] = [Infinity, -Infinity];
    for (let at = 0; at < x.length; at += stride) {
      top = Math.min(top, cos * y[at] - sin * x[at]);
      bottom = Math.max(bottom, cos * y[at] - sin * x[at]);
    }
    if (bottom - top < best.height) best = { height: bottom - top, cos, sin };
  }
  for (let at = 0; at < x.length; at++) {
    const turned = best.cos * x[at] + best.sin * y[at];
    y[at] = best.cos * y[at] - best.sin * x[at];
    x[at] = turned;
  }
}
