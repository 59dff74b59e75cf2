import Flatbush from 'flatbush';
import { SondeError } from '../errors';
import type { Monitor } from '../monitor';
import { signedArea, type Areas } from './geometry';

/** Borders this far apart, as a share of the smaller area's width, are one: files round their coordinates. */
const TOLERANCE = 1e-3;
/** Sides that only meet at a corner also run together for a few tolerances. */
const LEAST_BORDER = 4;
/** On a map, a side is near a few others. Thousands mean areas that are piled on each other. */
const MOST_COMPARISONS = { inAll: 2e7, aSide: 50 };

/**
 * The pairs of areas that share a stretch of border and not just a corner (rook contiguity), with the lower index
 * first. They need not have the same points along it.
 * @param owners for each ring, the index of its area, below `size`
 */
export function sharedBorders(
  { starts, points }: Pick<Areas, 'starts' | 'points'>,
  owners: readonly number[],
  size: number,
  monitor: Monitor,
): [number, number][] {
  const widths = new Float64Array(size);
  /** Where each side starts in `points`, and whose it is. */
  const [sides, sideOwners]: number[][] = [[], []];
  owners.forEach((owner, ring) => {
    const area = Math.abs(signedArea(points.subarray(starts[ring], starts[ring + 1])));
    widths[owner] = Math.max(widths[owner], Math.sqrt(area));
    for (let at = starts[ring]; at + 2 < starts[ring + 1]; at += 2) {
      sides.push(at);
      sideOwners.push(owner);
    }
  });
  if (sides.length === 0) return [];
  const boxOf = (at: number, margin: number): [number, number, number, number] => [
    Math.min(points[at], points[at + 2]) - margin,
    Math.min(points[at + 1], points[at + 3]) - margin,
    Math.max(points[at], points[at + 2]) + margin,
    Math.max(points[at + 1], points[at + 3]) + margin,
  ];
  const index = new Flatbush(sides.length);
  for (const at of sides) index.add(...boxOf(at, 0));
  index.finish();

  /** By pair, the length of its border in tolerances. */
  const borders = new Map<number, number>();
  let allowed = MOST_COMPARISONS.inAll + MOST_COMPARISONS.aSide * sides.length;
  sides.forEach((at, side) => {
    if (side % 256 === 0) monitor.checkpoint();
    const owner = sideOwners[side];
    const near = index.search(...boxOf(at, TOLERANCE * widths[owner]));
    if ((allowed -= near.length) < 0)
      throw new SondeError('too-large', 'The areas overlap too much to find their borders. Import one layer of them.');
    for (const other of near) {
      const pair = owner * size + sideOwners[other];
      if (sideOwners[other] <= owner || borders.get(pair) === Infinity) continue;
      const tolerance = TOLERANCE * Math.min(widths[owner], widths[sideOwners[other]]);
      const length = commonLength(points, at, sides[other], tolerance);
      if (length > 0) borders.set(pair, (borders.get(pair) ?? 0) + length);
    }
  });
  return [...borders].flatMap(([pair, length]) =>
    length > LEAST_BORDER ? [[Math.floor(pair / size), pair % size]] : [],
  );
}

/** For how many tolerances two sides run together; ∞ if they have the same ends, however short they are. */
function commonLength(points: Float64Array, own: number, other: number, tolerance: number): number {
  const [dx, dy] = [points[own + 2] - points[own], points[own + 3] - points[own + 1]];
  const length = Math.sqrt(dx * dx + dy * dy);
  if (length === 0) return 0;
  const same = (a: number, b: number): boolean => points[a] === points[b] && points[a + 1] === points[b + 1];
  if ((same(own, other) && same(own + 2, other + 2)) || (same(own, other + 2) && same(own + 2, other))) return Infinity;
  // The other side's ends, along this one and across it.
  const along = (at: number): number =>
    ((points[at] - points[own]) * dx + (points[at + 1] - points[own + 1]) * dy) / length;
  const across = (at: number): number =>
    ((points[at + 1] - points[own + 1]) * dx - (points[at] - points[own]) * dy) / length;
  const [start, end] = [along(other), along(other + 2)];
  const [from, to] = [Math.max(0, Math.min(start, end)), Math.min(length, Math.max(start, end))];
  if (from >= to) return 0;
  const gapAt = (place: number): number =>
    Math.abs(across(other) + ((across(other + 2) - across(other)) * (place - start)) / (end - start));
  return Math.max(gapAt(from), gapAt(to)) <= tolerance ? (to - from) / tolerance : 0;
}
