import { maximum } from '../../linalg/largest';
import { scale, sum } from '../../linalg/vectors';
import type { HarmonicField } from './harmonic-field';
import { tabledExp } from '../../linalg/tabled-exp';

/** Keeps reciprocals finite. */
const TINY = 1e-300;
/** An answer that moves a node's scores by less than this leaves its risk as it was. */
const NO_INFLUENCE = 1e-12;

/**
 * The expected number of wrongly classified nodes under a harmonic field, and how an answer would change it.
 *
 * With h = 2F − 1, class j against the rest has log-odds 2h_kj / G_kk at node k. The chances P_kj are scaled to sum
 * to 1, and the node's risk is 1 − max P_kj. While only one class has been seen, a second one is assumed.
 */
export class Risk {
  private readonly classes: number;
  /** F, a row for each node. */
  private readonly scores: Float64Array;
  private readonly variances: Float64Array;
  private readonly risks: Float64Array;
  private readonly logOdds: Float64Array;
  private readonly chances: Float64Array;

  constructor(
    field: HarmonicField,
    private readonly weights: Float64Array,
  ) {
    const classes = (this.classes = Math.max(2, field.scores.length));
    const scores = (this.scores = new Float64Array(weights.length * classes));
    field.scores.forEach((column, j) => column.forEach((score, node) => (scores[node * classes + j] = score)));
    this.variances = field.variances;
    this.logOdds = new Float64Array(classes);
    this.chances = new Float64Array(classes);
    this.risks = weights.map((weight, node) => (weight > 0 && field.reaches(node) ? this.fillChances(node) : 0));
  }

  /**
   * The fall in risk expected from asking v, whose column of G is given, in O(n · classes). With r = G_kv / G_vv,
   * the answer y gives F′_k = F_k + r (y − F_v) and G′_kk = G_kk − r G_kv.
   *
   * With a `share`, the sum is estimated from at most that share of the nodes: a systematic sample with chances in
   * proportion to r, each term divided by its chance.
   */
  gainOf(v: number, column: Float64Array, share?: number): number {
    const { classes, scores, variances, risks, weights, logOdds, chances } = this;
    this.fillChances(v);
    const answers = chances.slice();
    const reciprocal = 1 / column[v];
    const chancePerR = share ? (share * column.length * column[v]) / sum(column) : Infinity;
    let gain = weights[v] * risks[v];
    for (let k = 0, due = 0; k < column.length; k++) {
      const r = column[k] * reciprocal;
      if (k === v || weights[k] === 0 || r < NO_INFLUENCE) continue;
      const sampled = Math.min(1, r * chancePerR);
      if ((due += sampled) < 1) continue;
      due--;
      const steepness = 2 / Math.max(variances[k] - r * column[k], TINY);
      for (let j = 0; j < classes; j++)
        logOdds[j] = steepness * (2 * (scores[k * classes + j] - r * scores[v * classes + j]) - 1);
      const shift = shiftFor(logOdds);
      const floor = floorFor(shift);
      // These are the chances of each class if the answer is another one; the answer raises only its own.
      let total = 0;
      let largest = 0;
      for (let j = 0; j < classes; j++) {
        total += chances[j] = 1 / (floor + tabledExp(-logOdds[j] - shift));
        largest = larger(largest, chances[j]);
      }
      let risk = 1;
      for (let j = 0; j < classes; j++) {
        const raised = 1 / (floor + tabledExp(-logOdds[j] - 2 * r * steepness - shift));
        risk -= (answers[j] * larger(raised, largest)) / (total - chances[j] + raised);
      }
      gain += (weights[k] * (risks[k] - risk)) / sampled;
    }
    return gain;
  }

  /** The fall in a node's risk, from that of a blind guess, once its component's ground node has a label. */
  gainOfFirstLabel(node: number, isGround: boolean): number {
    const { classes } = this;
    const oddsAgainst = isGround ? 0 : (classes - 1) * Math.exp(-2 / this.variances[node]);
    return this.weights[node] * (1 / (1 + oddsAgainst) - 1 / classes);
  }

  /** @returns the node's risk */
  private fillChances(node: number): number {
    const { classes, scores, logOdds, chances } = this;
    const steepness = 2 / Math.max(this.variances[node], TINY);
    for (let j = 0; j < classes; j++) logOdds[j] = steepness * (2 * scores[node * classes + j] - 1);
    const shift = shiftFor(logOdds);
    for (let j = 0; j < classes; j++) chances[j] = 1 / (floorFor(shift) + tabledExp(-logOdds[j] - shift));
    scale(chances, 1 / sum(chances));
    return 1 - maximum(chances);
  }
}

/** At a hub every chance can underflow, so they are held times e^shift, as 1 / (floor + e^(−log-odds − shift)). */
const shiftFor = (logOdds: Float64Array): number => (logOdds[0] < -100 ? Math.max(0, -100 - maximum(logOdds)) : 0);
const floorFor = (shift: number): number => (shift > 0 ? Math.max(Math.exp(-shift), TINY) : 1);

/** Without a branch, which the processor could not predict. */
const larger = (a: number, b: number): number => 0.5 * (a + b + Math.abs(a - b));
