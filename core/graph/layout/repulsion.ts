import { GOLDEN_ANGLE, type Points } from './points';

const LEAF_SIZE = 10;
/** Two cells act on each other as wholes once their radii add up to less than this share of their distance. */
const OPENING = 0.85;

// A cell is a row of numbers. Its field near the centre z₀ is the complex f(z) = field + slope · (z − z₀).
const [X, Y, MASS, RADIUS, FIELD_RE, FIELD_IM, SLOPE_RE, SLOPE_IM, CELL] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
// Its place in the tree: a run of points, and its second child. The first child is the next cell.
const [FROM, TO, SECOND, LINK] = [0, 1, 2, 3];

/**
 * The push Σⱼ mⱼ (pᵢ − pⱼ) / ‖pᵢ − pⱼ‖² on every point, in about O(n): a first-order fast multipole method on a k-d
 * tree. As a complex number the push is the conjugate of f(z) = Σⱼ mⱼ / (z − zⱼ).
 */
export class Repulsion {
  /** The points in tree order, which changes little from one call to the next. */
  private readonly order: Int32Array;
  private readonly x: Float64Array;
  private readonly y: Float64Array;
  private readonly mass: Float64Array;
  private readonly pushX: Float64Array;
  private readonly pushY: Float64Array;
  private cells = new Float64Array(4 * CELL);
  private links = new Int32Array(4 * LINK);
  private cellCount = 0;
  private softening = 0;
  private calls = 0;
  /** Moves the cells' walls at each call; errors along fixed walls would add up to seams in the picture. */
  private splitShift = 0;

  constructor(private readonly masses: Float64Array) {
    this.order = new Int32Array(masses.length).map((_, at) => at);
    [this.x, this.y, this.mass, this.pushX, this.pushY] = [0, 1, 2, 3, 4].map(() => new Float64Array(masses.length));
  }

  /** Overwrites `out`. Points nearer than `softRadius` push less, not more, so that close pairs cannot explode. */
  compute(points: Points, softRadius: number, out: Points): void {
    const { order, x, y, mass, pushX, pushY } = this;
    for (let at = 0; at < order.length; at++) {
      x[at] = points.x[order[at]];
      y[at] = points.y[order[at]];
    }
    this.softening = softRadius ** 2;
    this.splitShift = 0.1 * Math.sin(GOLDEN_ANGLE * this.calls++);
    this.cellCount = 0;
    this.build(0, order.length);
    for (let at = 0; at < order.length; at++) mass[at] = this.masses[order[at]];
    pushX.fill(0);
    pushY.fill(0);
    this.within(0);
    this.handDown();
    for (let at = 0; at < order.length; at++) {
      out.x[order[at]] = pushX[at];
      out.y[order[at]] = pushY[at];
    }
  }

  private build(from: number, to: number): number {
    const { x, y, order, masses } = this;
    const cell = this.addCell();
    let total = 0;
    let centreX = 0;
    let centreY = 0;
    let left = Infinity;
    let right = -Infinity;
    let top = Infinity;
    let bottom = -Infinity;
    for (let at = from; at < to; at++) {
      const mass = masses[order[at]];
      total += mass;
      centreX += mass * x[at];
      centreY += mass * y[at];
      if (x[at] < left) left = x[at];
      if (x[at] > right) right = x[at];
      if (y[at] < top) top = y[at];
      if (y[at] > bottom) bottom = y[at];
    }
    const row = cell * CELL;
    this.cells.fill(0, row, row + CELL);
    this.cells[row + X] = centreX / total;
    this.cells[row + Y] = centreY / total;
    this.cells[row + MASS] = total;
    this.cells[row + RADIUS] = Math.sqrt((right - left) ** 2 + (bottom - top) ** 2) / 2;
    let second = 0;
    if (to - from > LEAF_SIZE) {
      const wide = right - left > bottom - top;
      const centre = (wide ? centreX : centreY) / total;
      const split = centre + this.splitShift * (wide ? right - left : bottom - top);
      const middle = this.partition(wide ? x : y, split, from, to);
      this.build(from, middle);
      second = this.build(middle, to);
    }
    this.links[cell * LINK + FROM] = from;
    this.links[cell * LINK + TO] = to;
    this.links[cell * LINK + SECOND] = second;
    return cell;
  }

  private addCell(): number {
    if (this.cellCount * CELL === this.cells.length) {
      const { cells, links } = this;
      this.cells = new Float64Array(2 * cells.length);
      this.links = new Int32Array(2 * links.length);
      this.cells.set(cells);
      this.links.set(links);
    }
    return this.cellCount++;
  }

  /** Moves the points whose key is below `split` to the front, and returns where the rest begin. */
  private partition(keys: Float64Array, split: number, from: number, to: number): number {
    const { x, y, order } = this;
    let low = from;
    for (let high = to - 1; ;) {
      while (low <= high && keys[low] < split) low++;
      while (low <= high && keys[high] >= split) high--;
      if (low >= high) break;
      const lowX = x[low];
      const lowY = y[low];
      const lowNode = order[low];
      x[low] = x[high];
      y[low] = y[high];
      order[low] = order[high];
      x[high] = lowX;
      y[high] = lowY;
      order[high] = lowNode;
    }
    return low > from && low < to ? low : (from + to) >> 1;
  }

  private within(cell: number): void {
    const second = this.links[cell * LINK + SECOND];
    if (!second) return this.pointByPoint(cell, cell);
    this.within(cell + 1);
    this.within(second);
    this.between(cell + 1, second);
  }

  private between(one: number, other: number): void {
    const { cells, links } = this;
    const a = one * CELL;
    const b = other * CELL;
    const dx = cells[a + X] - cells[b + X];
    const dy = cells[a + Y] - cells[b + Y];
    const square = dx * dx + dy * dy + this.softening;
    if ((cells[a + RADIUS] + cells[b + RADIUS]) ** 2 < OPENING ** 2 * square) {
      // 1 / z and its derivative, −1 / z²
      const re = dx / square;
      const im = -dy / square;
      this.addField(a, cells[b + MASS], re, im);
      this.addField(b, cells[a + MASS], -re, -im);
      return;
    }
    const oneSecond = links[one * LINK + SECOND];
    const otherSecond = links[other * LINK + SECOND];
    if (oneSecond && (!otherSecond || cells[a + RADIUS] > cells[b + RADIUS])) {
      this.between(one + 1, other);
      this.between(oneSecond, other);
    } else if (otherSecond) {
      this.between(one, other + 1);
      this.between(one, otherSecond);
    } else this.pointByPoint(one, other);
  }

  private addField(row: number, mass: number, re: number, im: number): void {
    const { cells } = this;
    cells[row + FIELD_RE] += mass * re;
    cells[row + FIELD_IM] += mass * im;
    cells[row + SLOPE_RE] -= mass * (re * re - im * im);
    cells[row + SLOPE_IM] -= mass * 2 * re * im;
  }

  private pointByPoint(one: number, other: number): void {
    const { x, y, mass, pushX, pushY, links, softening } = this;
    const otherTo = links[other * LINK + TO];
    for (let i = links[one * LINK + FROM], to = links[one * LINK + TO]; i < to; i++) {
      let sumX = 0;
      let sumY = 0;
      for (let j = one === other ? i + 1 : links[other * LINK + FROM]; j < otherTo; j++) {
        const dx = x[i] - x[j];
        const dy = y[i] - y[j];
        const inverse = 1 / (dx * dx + dy * dy + softening);
        sumX += mass[j] * inverse * dx;
        sumY += mass[j] * inverse * dy;
        pushX[j] -= mass[i] * inverse * dx;
        pushY[j] -= mass[i] * inverse * dy;
      }
      pushX[i] += sumX;
      pushY[i] += sumY;
    }
  }

  /** Passes each cell's field to its children, and from the leaves to the points. Parents come first in the table. */
  private handDown(): void {
    const { cells, links, x, y, pushX, pushY } = this;
    for (let cell = 0; cell < this.cellCount; cell++) {
      const row = cell * CELL;
      const second = links[cell * LINK + SECOND];
      if (second) {
        this.inherit(row, row + CELL);
        this.inherit(row, second * CELL);
        continue;
      }
      for (let at = links[cell * LINK + FROM]; at < links[cell * LINK + TO]; at++) {
        const dx = x[at] - cells[row + X];
        const dy = y[at] - cells[row + Y];
        pushX[at] += cells[row + FIELD_RE] + cells[row + SLOPE_RE] * dx - cells[row + SLOPE_IM] * dy;
        pushY[at] -= cells[row + FIELD_IM] + cells[row + SLOPE_RE] * dy + cells[row + SLOPE_IM] * dx;
      }
    }
  }

  private inherit(parent: number, child: number): void {
    const { cells } = this;
    const dx = cells[child + X] - cells[parent + X];
    const dy = cells[child + Y] - cells[parent + Y];
    cells[child + FIELD_RE] += cells[parent + FIELD_RE] + cells[parent + SLOPE_RE] * dx - cells[parent + SLOPE_IM] * dy;
    cells[child + FIELD_IM] += cells[parent + FIELD_IM] + cells[parent + SLOPE_RE] * dy + cells[parent + SLOPE_IM] * dx;
    cells[child + SLOPE_RE] += cells[parent + SLOPE_RE];
    cells[child + SLOPE_IM] += cells[parent + SLOPE_IM];
  }
}
