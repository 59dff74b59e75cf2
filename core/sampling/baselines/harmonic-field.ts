import type { Graph } from '../../graph/graph';
import { oneHot } from '../../inference/classifiers/classifier';
import { harmonicExtension, withUnitWeights } from '../../inference/classifiers/laplace';
import { solveEach } from '../../linalg/columns';
import { observeNode } from '../../linalg/downdate';
import { argmax } from '../../linalg/largest';
import type { Solver } from '../../linalg/solver';
import { addScaled } from '../../linalg/vectors';
import type { Model } from '../../model/model';
import type { Monitor } from '../../monitor';
import type { Checked } from '../problem';

/** Below this an uncertainty is rounding, which must not decide between nodes. */
const LEAST_UNCERTAINTY = 1e-9;
const NO_CLASS = -1;
const SEVERAL_CLASSES = -2;

/**
 * The harmonic class scores F and G = (L_UU)⁻¹, followed through answers at one solve each:
 *
 *     F += G_·v (y − F_v) / G_vv        diag G −= G_·v² / G_vv
 *
 * In a component without labels, F is zero and G is that of its ground node.
 */
export class HarmonicField implements Disposable {
  /** The classes seen so far, and their columns of F. */
  classes: number[] = [];
  scores: Float64Array[] = [];
  private solver?: Solver;
  private diagonal?: Float64Array;
  private readonly graph: Graph;
  private readonly labels: Required<Checked>[];
  /** For each component, the one class seen in it, or NO_CLASS or SEVERAL_CLASSES. */
  private readonly seen: Int32Array;

  constructor(
    private readonly model: Model,
    checked: readonly Checked[],
    private readonly monitor: Monitor,
  ) {
    this.graph = withUnitWeights(model.graph);
    this.labels = checked.flatMap(({ node, label }) => (label === undefined ? [] : [{ node, label }]));
    this.seen = new Int32Array(model.components.sizes.length).fill(NO_CLASS);
    for (const { node, label } of this.labels) this.note(node, label);
    this.refactor();
  }

  /** Whether the node's component has a label. */
  reaches(node: number): boolean {
    return this.seen[this.model.components.of[node]] !== NO_CLASS;
  }

  get exact(): boolean {
    return this.solver!.exact;
  }

  get variances(): Float64Array {
    return (this.diagonal ??= this.solver!.inverseDiagonal(this.monitor));
  }

  /** Shows G_·v for each node v. The column is reused. */
  eachColumn(nodes: readonly number[], use: (column: Float64Array, node: number) => void): void {
    solveEach(this.solver!, nodes, { fill: (column, node) => (column[node] = 1), use }, this.monitor);
  }

  /** 1 less the margin of the node's best class over its second. Where one class alone was seen, that says nothing. */
  uncertainty(node: number): number {
    if (this.seen[this.model.components.of[node]] !== SEVERAL_CLASSES) return 1;
    let best = 0;
    let second = 0;
    for (const score of this.scores) {
      second = Math.max(second, Math.min(best, score[node]));
      best = Math.max(best, score[node]);
    }
    return Math.max(LEAST_UNCERTAINTY, 1 - (best - second));
  }

  likeliestClass(node: number): number {
    return this.classes[argmax(Float64Array.from(this.scores, (score) => score[node]))] ?? 0;
  }

  answer(node: number, label: number): void {
    this.labels.push({ node, label });
    const isFirst = !this.reaches(node);
    this.note(node, label);
    if (isFirst) return this.refactor();
    if (!this.classes.includes(label)) {
      this.classes.push(label);
      this.scores.push(new Float64Array(this.model.size));
    }
    const c = observeNode(this.solver!, this.diagonal, { node, variance: 0 }, this.monitor);
    this.scores.forEach((score, k) => addScaled(score, (Number(this.classes[k] === label) - score[node]) / c[node], c));
  }

  [Symbol.dispose](): void {
    this.solver?.[Symbol.dispose]();
    this.solver = undefined;
  }

  private refactor(): void {
    this[Symbol.dispose]();
    const labels = oneHot(this.labels);
    const { solver, scores } = harmonicExtension(this.model, this.graph, labels, { monitor: this.monitor });
    this.solver = solver;
    this.scores = scores;
    this.classes = [...labels.classes];
    this.diagonal = undefined;
  }

  private note(node: number, label: number): void {
    const component = this.model.components.of[node];
    this.seen[component] = [NO_CLASS, label].includes(this.seen[component]) ? label : SEVERAL_CLASSES;
  }
}
