import type { Monitor } from '../../monitor';
import { createRandom } from '../../random';
import { BLOCK } from '../kernels/constants';
import type { Diagonals } from '../solver';
import { multiply, rowCount, type SparseRows } from '../sparse';
import { addScaled, dot, sum, weighted } from '../vectors';
import { conjugateGradients } from './conjugate-gradients';
import { Deflation, LOOSE, precisionSampler, signProbes, TIGHT } from './probes';
import { diagonalOf, type System } from './system';

const VARIANCE_PROBES = 8 * BLOCK;
const SQUARE_PROBES = 16 * BLOCK;

/** Unbiased estimates of the diagonals of Σ = A⁻¹ from seeded random probes, in memory for a few blocks of them. */
export class Sketch {
  private readonly random = createRandom(0);
  private readonly deflation: Deflation;

  constructor(
    private readonly system: System,
    private readonly monitor: Monitor,
  ) {
    monitor.progress('Estimating the variances', 0);
    this.deflation = new Deflation(system, this.random, monitor);
  }

  /**
   * diag Σ, and diag CΣCᵀ. Given the other nodes, x_i has variance 1 / A_ii and mean x_i − (Ax)_i / A_ii, so only that
   * mean's variance has to be sampled, which is the smaller part on the graphs that cannot be factored.
   */
  variances(rows?: SparseRows): { ofNodes: Float64Array; ofRows?: Float64Array } {
    const { system, deflation, monitor } = this;
    const own = diagonalOf(system).map((entry) => 1 / entry);
    const ofNodes = own.slice();
    const ofRows = rows && new Float64Array(rowCount(rows));
    const add = (x: Float64Array, b: Float64Array, share: number): void => {
      for (let i = 0; i < x.length; i++) ofNodes[i] += share * (x[i] - own[i] * b[i]) ** 2;
      if (ofRows) multiply(rows, x).forEach((seen, row) => (ofRows[row] += share * seen ** 2));
    };
    deflation.directions.forEach((c, k) => add(c, deflation.images[k], 1));
    const draw = precisionSampler(system, this.random, monitor);
    for (let done = 0; done < VARIANCE_PROBES; done += BLOCK) {
      monitor.progress('Estimating the variances', done / VARIANCE_PROBES);
      const probes = Array.from({ length: BLOCK }, draw);
      probes.forEach((b) => deflation.project(b));
      this.solved(probes, LOOSE).forEach((x, lane) => add(x, probes[lane], 1 / VARIANCE_PROBES));
    }
    return { ofNodes, ofRows };
  }

  /**
   * For probes g of covariance W, t = Σ̃g has covariance Σ̃WΣ̃. Its largest term, Σ̃_ii g_i, is known from the variances
   * and taken out before squaring. The deflated directions add c ∘ (Σ̃Wc + ΣWc) each.
   */
  diagonals(weights: Float64Array | undefined, rows?: SparseRows): Diagonals {
    const { directions } = this.deflation;
    const { ofNodes, ofRows } = this.variances(rows);
    const seen = (x: Float64Array): Float64Array => (rows ? multiply(rows, x) : x);
    const scales = ofNodes.map((_, node) => Math.sqrt(weights?.[node] ?? 1));
    const rest = ofNodes.slice();
    for (const c of directions) for (let i = 0; i < c.length; i++) rest[i] -= c[i] * c[i];
    const q = rows ? new Float64Array(rowCount(rows)) : rest.map((variance, i) => (variance * scales[i]) ** 2);
    for (let done = 0; done < SQUARE_PROBES; done += BLOCK) {
      this.monitor.progress('Weighing each node', done / SQUARE_PROBES);
      const probes = signProbes(scales, this.random);
      const projected = probes.map((g) => g.slice());
      projected.forEach((b) => this.deflation.project(b));
      conjugateGradients(this.system, projected, { tolerance: LOOSE }, this.monitor);
      projected.map(seen).forEach((t, lane) => {
        const g = probes[lane];
        for (let i = 0; i < t.length; i++) q[i] += (rows ? t[i] : t[i] - rest[i] * g[i]) ** 2 / SQUARE_PROBES;
      });
    }
    const pulls = directions.map((c) => weighted(c, weights));
    this.solved(pulls, TIGHT).forEach((z, k) => {
      for (const c of directions) addScaled(z, -dot(c, pulls[k]) / 2, c);
      const [c, half] = [seen(directions[k]), seen(z)];
      for (let i = 0; i < q.length; i++) q[i] += 2 * c[i] * half[i];
    });
    return { d: ofRows ?? ofNodes, q, trace: weights ? dot(weights, ofNodes) : sum(ofNodes) };
  }

  private solved(columns: readonly Float64Array[], tolerance: number): Float64Array[] {
    const copies = columns.map((column) => column.slice());
    conjugateGradients(this.system, copies, { tolerance }, this.monitor);
    return copies;
  }
}
