import type { HarmonicField } from './harmonic-field';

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
  private readonly scores: Float64Array[];
  private readonly variances: Float64Array;
  private readonly risks: Float64Array;
  private readonly logOdds: Float64Array;
  private readonly chances: Float64Array;
  /** The chances are held times e^shift, because at a hub all of them can underflow. */
  private shift = 0;
  private floor = 1;

  constructor(
    field: HarmonicField,
    private readonly weights: Float64Array,
  ) {
    this.scores = [...field.scores];
    while (this.scores.length < 2) this.scores.push(new Float64Array(weights.length));
    this.variances = field.variances;
    this.logOdds = new Float64Array(this.scores.length);
    this.chances = new Float64Array(this.scores.length);
    this.risks = weights.map((weight, node) =>
      weight > 0 && field.reaches(node) ? 1 - Math.max(...this.chancesAt(node)) : 0,
    );
  }

  /**
   * The fall in risk expected from asking v, whose column of G is given, in O(n · classes). With r = G_kv / G_vv,
   * the answer y gives F′_k = F_k + r (y − F_v) and G′_kk = G_kk − r G_kv.
   */
  gainOf(v: number, column: Float64Array): number {
    const { scores, weights, logOdds, chances } = this;
    const outcomes = this.chancesAt(v);
    let gain = weights[v] * this.risks[v];
    for (let k = 0; k < column.length; k++) {
      const r = column[k] / column[v];
      if (k === v || weights[k] === 0 || r < NO_INFLUENCE) continue;
      const steepness = 2 / Math.max(this.variances[k] - r * column[k], TINY);
      for (let j = 0; j < scores.length; j++) logOdds[j] = steepness * (2 * (scores[j][k] - r * scores[j][v]) - 1);
      // These are the chances of each class if the answer is another one; the answer raises only its own.
      const total = this.fillChances();
      let largest = 0;
      for (let j = 0; j < scores.length; j++) if (chances[j] > largest) largest = chances[j];
      let risk = 1;
      for (let j = 0; j < scores.length; j++) {
        const raised = this.chanceOf(logOdds[j] + 2 * r * steepness);
        risk -= (outcomes[j] * Math.max(raised, largest)) / (total - chances[j] + raised);
      }
      gain += weights[k] * (this.risks[k] - risk);
    }
    return gain;
  }

  /** The fall in a node's risk, from that of a blind guess, once its component's ground node has a label. */
  gainOfFirstLabel(node: number, isGround: boolean): number {
    const classes = this.scores.length;
    const oddsAgainst = isGround ? 0 : (classes - 1) * Math.exp(-2 / this.variances[node]);
    return this.weights[node] * (1 / (1 + oddsAgainst) - 1 / classes);
  }

  private chancesAt(node: number): Float64Array {
    const steepness = 2 / Math.max(this.variances[node], TINY);
    this.scores.forEach((score, j) => (this.logOdds[j] = steepness * (2 * score[node] - 1)));
    const total = this.fillChances();
    return this.chances.map((chance) => chance / total);
  }

  private fillChances(): number {
    const { logOdds, chances } = this;
    let largest = -Infinity;
    for (let j = 0; j < logOdds.length; j++) if (logOdds[j] > largest) largest = logOdds[j];
    this.shift = largest < -100 ? -largest : 0;
    this.floor = this.shift > 0 ? Math.max(Math.exp(-this.shift), TINY) : 1;
    let total = 0;
    for (let j = 0; j < logOdds.length; j++) total += chances[j] = this.chanceOf(logOdds[j]);
    return total;
  }

  private chanceOf(logOdds: number): number {
    return 1 / (this.floor + Math.exp(-logOdds - this.shift));
  }
}
