import { combine, type Columns } from './filter';
import { largestPositions } from './rows';
import { addCell, createCells, squaredDistance, TraitTree, type Cells } from './trait-tree';
import type { Traits } from './traits';

/** The candidates for β, as how often p is squared on the way to each from the one before: 1, 2, 4, 8, 16, 64, … */
const SQUARINGS = Int32Array.of(0, 1, 1, 1, 1, 2, 2, 2);
export const SHARPNESSES = [1, 2, 4, 8, 16, 64, 256, 1024];
/** Beside the 1 in 1 + Σp, a smaller p is lost in rounding. */
const NEGLIGIBLE = 1e-18;

export interface Link {
  readonly node: number;
  readonly probability: number;
  readonly weight: number;
}

/**
 * Attachment to the nodes that a newcomer resembles: p_i = exp(−β‖f − f_i‖² / V) and w_i = 1 / (1 + Σp), where V is
 * twice the summed variance of the nodes' traits. A `sharpness` is a position in `SHARPNESSES`.
 */
export class Resemblance {
  private readonly tree: TraitTree;
  private readonly spread: number;
  /** The traits of nodes that joined after the tree was built. */
  private readonly joined: Float64Array[] = [];
  private cells: Cells;
  private sums: Float64Array;
  private squares?: { readonly taps: string; readonly sums: Float64Array };

  /** `basis` is B, with a row for each of the first nodes of `traits`. */
  constructor(
    traits: Traits,
    private basis: Columns,
    exactUpTo?: number,
  ) {
    this.tree = new TraitTree(traits, basis[0].length, exactUpTo);
    this.spread = Math.max(2 * this.tree.variance, 1e-12);
    this.cells = createCells(this.tree.room);
    this.sums = this.runningSums(basis);
  }

  /** One more node, whose row is the last of the new `basis`. V stays. */
  grow(traits: Float64Array, basis: Columns): void {
    this.joined.push(traits);
    this.basis = basis;
    this.cells = createCells(this.tree.room + this.joined.length);
    this.sums = this.runningSums(basis);
    this.squares = undefined;
  }

  /** Writes (w∘p)ᵀB at every sharpness into one row of a table that `createFeatures` made. */
  describe(traits: Float64Array, features: readonly Columns[], row: number): void {
    const { count, starts, ends, distances } = this.search(traits);
    const { sums } = this;
    const taps = this.basis.length;
    const chances = distances;
    for (let cell = 0; cell < count; cell++) chances[cell] = Math.exp(-distances[cell] / this.spread);
    let alive = count;
    for (let sharpness = 0; sharpness < SQUARINGS.length; sharpness++) {
      let total = 1;
      let kept = 0;
      for (let cell = 0; cell < alive; cell++) {
        let p = chances[cell];
        for (let times = SQUARINGS[sharpness]; times > 0; times--) p *= p;
        if (p < NEGLIGIBLE) continue;
        total += p * (ends[cell] - starts[cell]);
        starts[kept] = starts[cell];
        ends[kept] = ends[cell];
        chances[kept++] = p;
      }
      alive = kept;
      for (let tap = 0; tap < taps; tap++) {
        let sum = 0;
        for (let cell = 0; cell < alive; cell++) {
          sum += chances[cell] * (sums[ends[cell] * taps + tap] - sums[starts[cell] * taps + tap]);
        }
        features[sharpness][tap][row] = sum / total;
      }
    }
  }

  /** S = Σ z_i² w_i² p_i (1 − p_i), for z = B · taps. */
  variance(traits: Float64Array, sharpness: number, taps: readonly number[]): number {
    if (this.squares?.taps !== taps.join()) {
      this.squares = { taps: taps.join(), sums: this.runningSums([combine(this.basis, taps).map((z) => z * z)]) };
    }
    const { sums } = this.squares;
    const { chances, weight } = this.attachment(traits, sharpness);
    const { starts, ends } = this.cells;
    return weight ** 2 * chances.reduce((s, p, cell) => s + p * (1 - p) * (sums[ends[cell]] - sums[starts[cell]]), 0);
  }

  likeliest(traits: Float64Array, sharpness: number, count: number): Link[] {
    const { chances, weight } = this.attachment(traits, sharpness);
    const links: Link[] = [];
    for (const cell of largestPositions(chances, count)) {
      for (let at = this.cells.starts[cell]; at < this.cells.ends[cell] && links.length < count; at++) {
        links.push({ node: this.nodeAt(at), probability: chances[cell], weight });
      }
    }
    return links;
  }

  private attachment(traits: Float64Array, sharpness: number): { chances: Float64Array; weight: number } {
    const { count, starts, ends, distances } = this.search(traits);
    const chances = distances.slice(0, count).map((far) => Math.exp((-SHARPNESSES[sharpness] * far) / this.spread));
    return { chances, weight: 1 / chances.reduce((total, p, cell) => total + p * (ends[cell] - starts[cell]), 1) };
  }

  private search(traits: Float64Array): Cells {
    this.tree.search(traits, this.cells);
    const first = this.tree.order.length;
    this.joined.forEach((own, k) => addCell(this.cells, first + k, first + k + 1, squaredDistance(traits, own, 0)));
    return this.cells;
  }

  private nodeAt(position: number): number {
    return position < this.tree.order.length ? this.tree.order[position] : position;
  }

  /** In the tree's order, so that the sum over a cell is one difference. */
  private runningSums(columns: Columns): Float64Array {
    const width = columns.length;
    const sums = new Float64Array((columns[0].length + 1) * width);
    columns.forEach((column, k) => {
      for (let at = 0; at < column.length; at++) {
        sums[(at + 1) * width + k] = sums[at * width + k] + column[this.nodeAt(at)];
      }
    });
    return sums;
  }
}

/** A table for `describe`, indexed by sharpness, tap and row. */
export function createFeatures(taps: number, rows: number): Columns[] {
  return SHARPNESSES.map(() => Array.from({ length: taps }, () => new Float64Array(rows)));
}
