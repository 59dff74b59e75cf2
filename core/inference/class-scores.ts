import { solveEach } from '../linalg/columns';
import type { Monitor } from '../monitor';
import type { ClassField } from './class-field';
import { TopClasses } from './ranking';

/** Only a node's leading classes are kept, so memory does not grow with the number of classes. */
const WIDTH = 6;

/** Labels with their classes numbered from 0, without gaps. */
export interface NumberedLabels {
  readonly nodes: readonly number[];
  readonly classOf: Int32Array;
  /** For each class, the positions of its labels. */
  readonly members: readonly (readonly number[])[];
}

export interface Scores {
  /** Each row's leading classes, among those seen in its component. */
  readonly top: TopClasses;
  /** The Euclidean length of each row's scores, over all those classes. */
  readonly lengths: Float64Array;
  /** How many such classes each row has. */
  readonly choices: Int32Array;
}

/**
 * The posterior mean of the one-hot labels, one solve a class: for every node, and for each label as if it had been
 * left out. With `contrast`, each component's level is taken out.
 *
 * Leaving out label y at v changes the mean x by −Σe_v · r / σ², where r = (y − x_v) / (1 − leverage) is its left-out
 * residual; so the level changes by v's covariance with it, times −r / σ².
 */
export function scoreClasses(
  field: ClassField,
  { nodes, classOf, members }: NumberedLabels,
  contrast: boolean,
  monitor: Monitor,
): { all: Scores; leftOut: Scores; exact: boolean } {
  const { noiseVariance, model } = field;
  const { of, sizes } = model.components;
  const solver = field.given(nodes, monitor);
  const leverages = field.posterior.leverages(monitor);
  const levelCovariances = contrast ? field.levelCovariances(solver, monitor) : new Float64Array(model.size);
  const all = emptyScores(model.size, members.length);
  const leftOut = emptyScores(nodes.length, members.length);
  const labelsIn = new Int32Array(sizes.length);

  const use = (mean: Float64Array, positions: readonly number[], label: number): void => {
    monitor.progress('Spreading the labels', label / members.length);
    const levels = contrast ? field.levels(mean) : new Float64Array(sizes.length);
    labelsIn.fill(0);
    for (const at of positions) labelsIn[of[nodes[at]]]++;
    for (let node = 0; node < mean.length; node++) {
      if (labelsIn[of[node]] > 0) record(all, node, label, mean[node] - levels[of[node]]);
    }
    for (let at = 0; at < nodes.length; at++) {
      const node = nodes[at];
      const own = Number(classOf[at] === label);
      const unexplained = 1 - (leverages[at] ?? 1);
      if (!(unexplained > 0) || labelsIn[of[node]] === own) continue;
      const residual = (own - mean[node]) / unexplained;
      const level = levels[of[node]] - (levelCovariances[node] * residual) / noiseVariance;
      record(leftOut, at, label, own - residual - level);
    }
  };
  const fill = (column: Float64Array, positions: readonly number[]): void => {
    for (const at of positions) column[nodes[at]] = 1 / noiseVariance;
  };
  solveEach(solver, members, { fill, use }, monitor);
  for (const { lengths } of [all, leftOut]) {
    for (let row = 0; row < lengths.length; row++) lengths[row] = Math.sqrt(lengths[row]);
  }
  return { all, leftOut, exact: solver.exact };
}

function emptyScores(rows: number, classes: number): Scores {
  const top = new TopClasses(rows, Math.min(WIDTH, classes));
  return { top, lengths: new Float64Array(rows), choices: new Int32Array(rows) };
}

function record({ top, lengths, choices }: Scores, row: number, label: number, score: number): void {
  top.offer(row, label, score);
  lengths[row] += score * score;
  choices[row]++;
}
