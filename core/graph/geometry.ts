/** What a map file says of its nodes beyond one position each. */
export interface Geometry {
  /** The coordinate system, as the file names it. */
  readonly crs?: string;
  readonly areas?: Areas;
}

/** Outlines, in the units of the nodes' coordinates. They go by id, so they hold when nodes come and go. */
export interface Areas {
  /** For each ring, the node that it bounds. A node's rings are together: each part, anticlockwise, and then its holes, clockwise. */
  readonly owners: readonly string[];
  /** Ring r is from `starts[r]` up to `starts[r + 1]` in `points`, and ends with its first point. */
  readonly starts: Int32Array;
  /** x₀, y₀, x₁, y₁, … */
  readonly points: Float64Array;
}

/** The shoelace formula, for a closed ring x₀, y₀, x₁, y₁, …. Positive if it runs anticlockwise. */
export function signedArea(ring: ArrayLike<number>): number {
  let twice = 0;
  for (let at = 2; at + 3 < ring.length; at += 2)
    twice += (ring[at] - ring[0]) * (ring[at + 3] - ring[1]) - (ring[at + 2] - ring[0]) * (ring[at + 1] - ring[1]);
  return twice / 2;
}
