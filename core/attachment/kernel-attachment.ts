import { appended, concatenate, largestPositions, range } from './arrays';
import { combine, type Columns } from './filter';
import { BarnesHutTree } from './barnes-hut-tree';
import { addCell, createCells, ExhaustiveSearch, type Cells, type NodeSearch } from './cells';
import { pooledFloats } from './pool';
import { tabledExp } from '../linalg/tabled-exp';
import { gatherPoints, type Points } from '../graph/kd-tree';

/** Up to this many nodes, every distance is measured. */
const EXACT_UP_TO = 2048;
/** The candidates for β. Each doubles or quadruples the one before, so one exponential serves all, by squaring. */
const PRECISIONS = [1, 2, 4, 8, 16, 64, 256, 1024];
const LAST_DOUBLING = 4;
/** Beside the 1 in 1 + Σp, a smaller p changes nothing that is shown. */
const NEGLIGIBLE = 1e-13;
const VANISHING = -Math.log(NEGLIGIBLE);
/** How many columns of B are summed in one pass over the nodes. */
const LANES = 4;
/** Every search measures each node that joined after the tree was built, so at this many times √n it is built anew. */
const JOINED_PER_ROOT = 4;
/** For how many filters the sums of z² are kept. */
const KEPT_SQUARES = 16;
const NONE = new Float64Array(0);

export interface Link {
  readonly node: number;
  readonly probability: number;
  readonly weight: number;
}

interface CellAttachment {
  readonly precision: number;
  /** The p of a node in each cell, and the w of all. */
  readonly chances: Float64Array;
  readonly weight: number;
}

/**
 * Attachment to the nodes that a newcomer resembles: p_i = exp(−β‖f − f_i‖² / V) and w_i = 1 / (1 + Σp), where V is
 * twice the summed variance of the nodes' attributes. A `precision` is a position in `PRECISIONS`.
 */
export class KernelAttachment {
  private nodes!: NodeSearch;
  /** The node at each position of the cells' runs. */
  private order?: Int32Array;
  private readonly spread: number;
  /** The attributes of nodes that joined after the tree was built. */
  private joined: Float64Array = NONE;
  /** As they look from the point that was searched last. A prediction asks about one point several times. */
  private cells!: Cells;
  private latest?: { readonly point: Float64Array; attachment?: CellAttachment };
  private sums!: Float64Array[];
  private squares: { readonly taps: readonly number[]; sums: Float64Array }[] = [];

  /** `basis` is B, with a row for each of the first nodes of `points`. */
  constructor(
    private points: Points,
    private basis: Columns,
    private readonly exactUpTo = EXACT_UP_TO,
  ) {
    this.buildTree();
    this.spread = Math.max(2 * this.nodes.variance, 1e-12);
  }

  /** One more node, whose row is the last of the new `basis`. V stays. */
  grow(point: Float64Array, basis: Columns): void {
    const size = this.nodes.size;
    const waiting = basis[0].length - size;
    this.joined = appended(this.joined, ...point);
    this.basis = basis;
    this.latest = undefined;
    if (waiting > JOINED_PER_ROOT * Math.sqrt(size)) {
      // In the old tree's order the points are nearly sorted, so that the new one is built within the cache.
      const { dimensions, values } = gatherPoints(this.points, this.nodes.order ?? range(0, size));
      const listed = range(0, size + waiting).map((position) => this.nodeAt(position));
      this.points = { dimensions, values: concatenate([values, this.joined]) };
      return this.buildTree(listed);
    }
    const needed = this.nodes.room + waiting;
    if (this.cells.starts.length < needed) this.cells = createCells(2 * needed);
    const row = basis.map((column) => column[column.length - 1]);
    this.sums = this.sums.map((sums, group) => withRowAdded(sums, row.slice(group * LANES)));
    for (const own of this.squares) {
      own.sums = withRowAdded(own.sums, [row.reduce((z, entry, tap) => z + entry * own.taps[tap], 0) ** 2]);
    }
  }

  /** Writes (w∘p)ᵀB at every precision into one row of a table that `createFeatures` made. */
  describe(point: Float64Array, features: readonly Columns[], row: number): void {
    const cells = this.search(point);
    const taps = this.basis.length;
    for (let first = 0; first < taps; first += LANES) {
      const totals = weighCells(cells, this.spread, this.sums[first / LANES]);
      for (let precision = 0, at = 0; precision < features.length; precision++, at += LANES + 1) {
        const weight = 1 / (1 + totals[at + LANES]);
        for (let tap = first; tap < Math.min(taps, first + LANES); tap++)
          features[precision][tap][row] = weight * totals[at + tap - first];
      }
    }
  }

  /** S = Σ z_i² w_i² p_i (1 − p_i), for z = B · taps. */
  variance(point: Float64Array, precision: number, taps: readonly number[]): number {
    const sums = this.squareSums(taps);
    const { chances, weight } = this.attachment(point, precision);
    const { starts, ends } = this.cells;
    let total = 0;
    for (let cell = 0; cell < chances.length; cell++)
      total += chances[cell] * (1 - chances[cell]) * (sums[LANES * ends[cell]] - sums[LANES * starts[cell]]);
    return weight ** 2 * total;
  }

  likeliest(point: Float64Array, precision: number, count: number): Link[] {
    const { chances, weight } = this.attachment(point, precision);
    const links: Link[] = [];
    for (const cell of largestPositions(chances, count)) {
      for (let at = this.cells.starts[cell]; at < this.cells.ends[cell] && links.length < count; at++) {
        links.push({ node: this.nodeAt(at), probability: chances[cell], weight });
      }
    }
    return links;
  }

  /** `listed` are the nodes of the points, where those are not in the nodes' order. */
  private buildTree(listed?: Int32Array): void {
    const size = this.basis[0].length;
    this.nodes = new (size <= this.exactUpTo ? ExhaustiveSearch : BarnesHutTree)(this.points, size);
    this.order = listed ? (this.nodes.order?.map((point) => listed[point]) ?? listed) : this.nodes.order;
    this.cells = createCells(this.nodes.room);
    this.sums = this.runningSums(this.basis);
    this.joined = NONE;
    this.squares = [];
  }

  private squareSums(taps: readonly number[]): Float64Array {
    const known = this.squares.find((own) => own.taps.every((tap, at) => tap === taps[at]));
    if (known) return known.sums;
    const [sums] = this.runningSums([combine(this.basis, taps).map((z) => z * z)]);
    this.squares = [{ taps, sums }, ...this.squares.slice(0, KEPT_SQUARES - 1)];
    return sums;
  }

  private attachment(point: Float64Array, precision: number): CellAttachment {
    const { count, starts, ends, distances } = this.search(point);
    const latest = this.latest!;
    if (latest.attachment?.precision === precision) return latest.attachment;
    const [chances, rate] = [pooledFloats(count), PRECISIONS[precision] / this.spread];
    let total = 1;
    for (let cell = 0; cell < count; cell++) {
      if (rate * distances[cell] > VANISHING) continue;
      chances[cell] = Math.min(1, Math.exp(-rate * distances[cell]));
      total += chances[cell] * (ends[cell] - starts[cell]);
    }
    return (latest.attachment = { precision, chances, weight: 1 / total });
  }

  private search(point: Float64Array): Cells {
    const { cells, joined } = this;
    if (this.latest?.point === point) return cells;
    this.latest = { point };
    this.nodes.search(point, cells);
    for (let at = 0, node = this.nodes.size; at < joined.length; node++) {
      let distance = 0;
      for (let k = 0; k < point.length; k++, at++) distance += (point[k] - joined[at]) ** 2;
      addCell(cells, node, node + 1, distance);
    }
    return cells;
  }

  private nodeAt(position: number): number {
    return this.order?.[position] ?? position;
  }

  /** In the tree's order, so that the sum over a cell is one difference, and `LANES` columns to an array. */
  private runningSums(columns: Columns): Float64Array[] {
    const length = LANES * (columns[0].length + 1);
    const groups: Float64Array[] = [];
    columns.forEach((column, k) => {
      const sums = (groups[Math.floor(k / LANES)] ??= pooledFloats(length));
      for (let position = 0, at = k % LANES; position < column.length; position++, at += LANES) {
        sums[at + LANES] = sums[at] + column[this.nodeAt(position)];
      }
    });
    return groups;
  }
}

function withRowAdded(sums: Float64Array, row: readonly number[]): Float64Array {
  return appended(sums, ...sums.slice(-LANES).map((total, lane) => total + (row[lane] ?? 0)));
}

const totals = new Float64Array(PRECISIONS.length * (LANES + 1));

/** For each precision in turn, Σ p_i B_i for each lane and then Σ p_i. The next call overwrites the result. */
function weighCells({ count, starts, ends, distances }: Cells, spread: number, sums: Float64Array): Float64Array {
  totals.fill(0);
  for (let cell = 0; cell < count; cell++) {
    const from = LANES * starts[cell];
    const to = LANES * ends[cell];
    const first = sums[to] - sums[from];
    const second = sums[to + 1] - sums[from + 1];
    const third = sums[to + 2] - sums[from + 2];
    const fourth = sums[to + 3] - sums[from + 3];
    const size = ends[cell] - starts[cell];
    let p = tabledExp(-distances[cell] / spread);
    for (let at = 0; at < totals.length && p > NEGLIGIBLE; at += LANES + 1) {
      totals[at] += p * first;
      totals[at + 1] += p * second;
      totals[at + 2] += p * third;
      totals[at + 3] += p * fourth;
      totals[at + 4] += p * size;
      p *= p;
      if (at >= LAST_DOUBLING * (LANES + 1)) p *= p;
    }
  }
  return totals;
}

/** A table for `describe`, indexed by precision, tap and row. */
export function createFeatures(taps: number, rows: number): Columns[] {
  return PRECISIONS.map(() => Array.from({ length: taps }, () => pooledFloats(rows)));
}
