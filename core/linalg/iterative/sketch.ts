import type { Monitor } from '../../monitor';
import { createRandom } from '../../random';
import { scaleRows, squaredRowLengths, zeros, type Dense } from '../dense';
import { BLOCK } from '../kernels/constants';
import { addTimes, sparseTimes, transposedTimes } from '../products';
import type { Diagonals } from '../solver';
import { rowCount, type SparseRows } from '../sparse';
import { addScaled, dot, scale, sum } from '../vectors';
import { conjugateGradients } from './conjugate-gradients';
import { Deflation } from './deflation';
import { precisionSampler, signProbes, TIGHT } from './probes';
import { diagonalOf, type System } from './system';

export const STAGES = { variances: 'Estimating the variances', squares: 'Weighing each node' };

const VARIANCE_PROBES = 8 * BLOCK;
const SQUARE_PROBES = 12 * BLOCK;
/** The probes' sampling error is far larger. */
const LOOSE = 1e-2;

/** Unbiased estimates of the diagonals of Σ = A⁻¹ from seeded random probes, in memory for a few blocks of them. */
export class Sketch {
  private readonly random = createRandom(0);
  private readonly deflation: Deflation;
  private readonly probes: Dense;
  private readonly solutions: Dense;

  constructor(
    private readonly system: System,
    private readonly monitor: Monitor,
  ) {
    monitor.progress(STAGES.variances, 0);
    this.deflation = new Deflation(system, this.random, monitor);
    [this.probes, this.solutions] = [0, 1].map(() => zeros(system.matrix.diagonal.length, BLOCK));
  }

  /**
   * diag Σ, and diag CΣCᵀ. Given the other nodes, x_i has variance 1 / A_ii and mean x_i − (Ax)_i / A_ii, so only that
   * mean's variance has to be sampled, which is the smaller part on the graphs that cannot be factored.
   */
  variances(rows?: SparseRows): { ofNodes: Float64Array; ofRows?: Float64Array } {
    const { system, deflation, monitor, probes, solutions } = this;
    const own = diagonalOf(system).map((entry) => 1 / entry);
    const ofNodes = own.slice();
    const ofRows = rows && new Float64Array(rowCount(rows));
    const add = (x: Dense, b: Dense, share: number): void => {
      addSquares(ofNodes, share, x, own, b);
      if (ofRows) addScaled(ofRows, share, squaredRowLengths(this.seen(x, rows)));
    };
    add(deflation.directions, deflation.images, 1);
    const draw = precisionSampler(system, this.random, monitor);
    for (let done = 0; done < VARIANCE_PROBES; done += BLOCK) {
      monitor.progress(STAGES.variances, done / VARIANCE_PROBES);
      draw(probes);
      deflation.project(probes);
      solutions.values.set(probes.values);
      conjugateGradients(system, solutions, { tolerance: LOOSE }, monitor);
      add(solutions, probes, 1 / VARIANCE_PROBES);
    }
    return { ofNodes, ofRows };
  }

  /**
   * For probes g of covariance W, t = Σ̃g has covariance Σ̃WΣ̃. Its largest term, Σ̃_ii g_i, is known from the variances
   * and taken out before squaring.
   */
  diagonals(weights: Float64Array | undefined, rows?: SparseRows): Diagonals {
    const { system, deflation, monitor, probes, solutions } = this;
    const { ofNodes, ofRows } = this.variances(rows);
    const scales = weights?.map(Math.sqrt) ?? new Float64Array(ofNodes.length).fill(1);
    const rest = ofNodes.slice();
    addScaled(rest, -1, squaredRowLengths(deflation.directions));
    const q = rows ? new Float64Array(rowCount(rows)) : rest.map((variance, i) => (variance * scales[i]) ** 2);
    for (let done = 0; done < SQUARE_PROBES; done += BLOCK) {
      monitor.progress(STAGES.squares, done / SQUARE_PROBES);
      solutions.values.set(signProbes(scales, this.random, probes).values);
      deflation.project(solutions);
      conjugateGradients(system, solutions, { tolerance: LOOSE }, monitor);
      if (rows) addScaled(q, 1 / SQUARE_PROBES, squaredRowLengths(this.seen(solutions, rows)));
      else addSquares(q, 1 / SQUARE_PROBES, solutions, rest, probes);
    }
    this.addDeflated(q, weights, rows);
    return { d: ofRows ?? ofNodes, q, trace: weights ? dot(weights, ofNodes) : sum(ofNodes) };
  }

  /** ΣWΣ − Σ̃WΣ̃ = CZᵀ + ZCᵀ, with Z = ΣWC − ½ C (CᵀWC). */
  private addDeflated(q: Float64Array, weights: Float64Array | undefined, rows: SparseRows | undefined): void {
    const { system, deflation, solutions: z } = this;
    z.values.set(deflation.directions.values);
    if (weights) scaleRows(z, weights);
    const inner = transposedTimes(system.engine, deflation.directions, z);
    scale(inner.values, -0.5);
    conjugateGradients(system, z, { tolerance: TIGHT }, this.monitor);
    addTimes(system.engine, z, deflation.directions, inner);
    const [left, right] = [deflation.directions, z].map((block) => this.seen(block, rows).values);
    for (let at = 0; at < left.length; at++) q[(at / BLOCK) | 0] += 2 * left[at] * right[at];
  }

  private seen(block: Dense, rows: SparseRows | undefined): Dense {
    return rows ? sparseTimes(this.system.engine, rows, block) : block;
  }
}

/** totals_i += share · ‖x_i − known_i · b_i‖², over the rows of two blocks. */
function addSquares(
  totals: Float64Array,
  share: number,
  { values: x }: Dense,
  known: Float64Array,
  { values: b }: Dense,
): void {
  for (let i = 0; i < totals.length; i++) {
    let total = 0;
    for (let at = i * BLOCK; at < (i + 1) * BLOCK; at++) {
      const rest = x[at] - known[i] * b[at];
      total += rest * rest;
    }
    totals[i] += share * total;
  }
}
