/** The `count` neighbours of point p start at p · count, nearest first. A place that is not filled has the index −1. */
export interface Neighbours {
  readonly count: number;
  readonly indices: Int32Array;
  readonly distances: Float64Array;
  /** Otherwise some of the nearest may have been passed over for others that are a little further. */
  readonly exact: boolean;
}

/** For each point, the `width` nearest others that a search has met so far, nearest first. */
export class NeighbourLists {
  readonly indices: Int32Array;
  /** Squared distances. */
  readonly squares: Float64Array;
  /** 1 for an entry that is yet to be compared with the others of its list. */
  readonly fresh: Uint8Array;
  /** The squared distance that a point must beat to enter each list. */
  readonly bounds: Float64Array;

  constructor(
    readonly size: number,
    readonly width: number,
  ) {
    this.indices = new Int32Array(size * width).fill(-1);
    this.squares = new Float64Array(size * width).fill(Infinity);
    this.fresh = new Uint8Array(size * width);
    this.bounds = new Float64Array(size).fill(width > 0 ? Infinity : 0);
  }

  /** @returns whether `other` entered the point's list */
  offer(point: number, other: number, square: number): boolean {
    if (square >= this.bounds[point]) return false;
    const { indices, squares, fresh } = this;
    const first = point * this.width;
    const last = first + this.width - 1;
    for (let at = first; at <= last; at++) if (indices[at] === other) return false;
    let at = last;
    for (; at > first && squares[at - 1] > square; at--) {
      indices[at] = indices[at - 1];
      squares[at] = squares[at - 1];
      fresh[at] = fresh[at - 1];
    }
    indices[at] = other;
    squares[at] = square;
    fresh[at] = 1;
    this.bounds[point] = squares[last];
    return true;
  }

  /** The first `count` of each list. The search knew point `order[p]` as p. */
  nearest(count: number, exact: boolean, order?: Int32Array): Neighbours {
    const indices = new Int32Array(this.size * count);
    const distances = new Float64Array(this.size * count);
    for (let point = 0; point < this.size; point++) {
      for (let rank = 0, to = (order?.[point] ?? point) * count; rank < count; rank++) {
        const other = this.indices[point * this.width + rank];
        indices[to + rank] = order?.[other] ?? other;
        distances[to + rank] = Math.sqrt(this.squares[point * this.width + rank]);
      }
    }
    return { count, indices, distances, exact };
  }
}

export const SEARCH_STAGE = 'Finding nearest neighbours';
