/** Point p is `values[p · dimensions]` to `values[(p + 1) · dimensions − 1]`. */
export interface Points {
  readonly values: Float64Array;
  readonly dimensions: number;
}

/** Cell 0 holds all points, and every cell comes before its children. */
export interface KdTree {
  /** The points, so that cell c is the run from `starts[c]` up to `ends[c]`. */
  readonly order: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** The child with the points up to the cut, or 0 in a leaf. The next cell has the rest. */
  readonly children: Int32Array;
  readonly axes: Int32Array;
  readonly cuts: Float64Array;
}

/** So many points of a cell are enough to choose its cut. */
const SAMPLE_SIZE = 256;

/**
 * Cuts each cell across the axis of greatest variance, until it has at most `leafSize` points or they are all equal.
 * The cut is at the mean, not the median, so that points of one category stay together.
 */
export function buildKdTree({ values, dimensions }: Points, size: number, leafSize: number): KdTree {
  const order = new Int32Array(size).map((_, point) => point);
  // Every leaf has a point, and the leaves are one more than the other cells.
  const room = Math.max(1, 2 * size);
  const [starts, ends, children, axes] = [0, 1, 2, 3].map(() => new Int32Array(room));
  const cuts = new Float64Array(room);
  ends[0] = size;
  const [sums, squares] = [new Float64Array(dimensions), new Float64Array(dimensions)];

  /** @returns where the upper child starts, which is the cell's start or end if the sample does not vary */
  function cut(cell: number, step: number): number {
    const start = starts[cell];
    const end = ends[cell];
    // Measured from one of the points, so that a distant origin costs no digits.
    const origin = order[start] * dimensions;
    const count = Math.ceil((end - start) / step);
    for (let axis = 0; axis < dimensions; axis++) sums[axis] = squares[axis] = 0;
    for (let at = start + step; at < end; at += step) {
      for (let axis = 0, row = order[at] * dimensions; axis < dimensions; axis++) {
        const offset = values[row + axis] - values[origin + axis];
        sums[axis] += offset;
        squares[axis] += offset * offset;
      }
    }
    let widest = 0;
    for (let axis = 0; axis < dimensions; axis++) {
      squares[axis] -= sums[axis] ** 2 / count;
      if (squares[axis] > squares[widest]) widest = axis;
    }
    if (!(squares[widest] > 0)) return start;
    axes[cell] = widest;
    const threshold = (cuts[cell] = values[origin + widest] + sums[widest] / count);
    let middle = start;
    for (let at = start; at < end; at++) {
      const point = order[at];
      if (values[point * dimensions + widest] > threshold) continue;
      order[at] = order[middle];
      order[middle++] = point;
    }
    return middle;
  }

  let cells = 1;
  for (let cell = 0; cell < cells; cell++) {
    const start = starts[cell];
    const end = ends[cell];
    if (end - start <= leafSize) continue;
    let middle = cut(cell, Math.ceil((end - start) / SAMPLE_SIZE));
    if (middle === start && end - start > SAMPLE_SIZE) middle = cut(cell, 1);
    if (middle === start || middle === end) continue;
    children[cell] = cells;
    starts[cells] = start;
    ends[cells++] = middle;
    starts[cells] = middle;
    ends[cells++] = end;
  }
  return {
    order,
    starts: starts.slice(0, cells),
    ends: ends.slice(0, cells),
    children: children.slice(0, cells),
    axes: axes.slice(0, cells),
    cuts: cuts.slice(0, cells),
  };
}

/** The points in another order, or some of them. */
export function gatherPoints({ values, dimensions }: Points, order: ArrayLike<number>): Points {
  const gathered = new Float64Array(order.length * dimensions);
  for (let slot = 0, at = 0; slot < order.length; slot++)
    for (let axis = 0; axis < dimensions; axis++) gathered[at++] = values[order[slot] * dimensions + axis];
  return { values: gathered, dimensions };
}

/** The squared distance between two of the points or, once it is known to reach `bound`, some number that does. */
export function squaredDistance({ values, dimensions }: Points, first: number, second: number, bound: number): number {
  let own = first * dimensions;
  let other = second * dimensions;
  const end = own + dimensions;
  let square = 0;
  // Four axes between tests, since a branch that cannot be foreseen costs more than they do.
  for (; own + 4 <= end && square < bound; own += 4, other += 4) {
    const a = values[other] - values[own];
    const b = values[other + 1] - values[own + 1];
    const c = values[other + 2] - values[own + 2];
    const d = values[other + 3] - values[own + 3];
    square += a * a + b * b + (c * c + d * d);
  }
  for (; own < end && square < bound; own++, other++) square += (values[other] - values[own]) ** 2;
  return square;
}
