import { classChances, inferClasses, type ClassEstimates, type Label } from '../../inference/classes';
import type { Estimator, Evidence } from '../estimator';
import { analyseClasses, classViews } from '../../inference/class-analysis';
import { rowAt, rowsOf } from '../../linalg/dense';
import { indicesOfLargest } from '../../linalg/largest';

export function labelsOf({ answers }: Evidence): Label[] {
  return answers.map(({ row, label }) => ({ node: row.indices[0], label }));
}

/** The estimates, with ids and the names of classes in place of indices where an analyst reads them. */
export function withNames(
  estimates: ClassEstimates,
  { answers, classes }: Evidence,
): ReturnType<Estimator['estimate']> {
  const suspects = estimates.check.suspects.map(({ node, label, predicted, probability }) => ({
    id: answers.find(({ row }) => row.indices[0] === node)!.id,
    label: classes[label],
    predicted: classes[predicted],
    strength: probability,
  }));
  return { ...estimates, kind: 'classes', classes, check: { ...estimates.check, suspects } };
}

export function strength(share: number): string {
  return share > 0.6 ? 'the main reason' : share > 0.25 ? 'a reason' : 'a small reason';
}

export const classEstimator: Estimator = {
  estimate: (model, evidence, monitor) =>
    withNames(inferClasses(model, labelsOf(evidence), evidence, monitor), evidence),

  /** Of the lead of the node's class over the next. */
  attribute(model, evidence, node, monitor) {
    const labels = labelsOf(evidence);
    const { numbered, labelOf, fit, coefficients } = analyseClasses(
      model,
      labels,
      evidence.estimator ?? 'default',
      monitor,
    );
    if (!fit || !coefficients || labelOf.length < 2) return undefined;
    const [best, next] = indicesOfLargest(rowAt(classChances(model, labels, 'default', monitor).chances, node), 2);
    return {
      views: model.cached(classViews).all,
      weights: fit.weights,
      rows: numbered.rows,
      coefficients: Float64Array.from(rowsOf(coefficients), (row) => row[best] - row[next]),
      describe: (effect, share) => `${strength(share)} for "${evidence.classes[labelOf[effect > 0 ? best : next]]}"`,
    };
  },

  /** The share of nodes whose class changed. Gaining or losing evidence counts as a change. */
  change(before, after) {
    let changed = 0;
    for (let node = 0; node < after.predicted.length; node++) {
      if (before.evidence[node] !== after.evidence[node]) changed++;
      else if (after.evidence[node] && before.predicted[node] !== after.predicted[node]) changed++;
    }
    return changed / Math.max(1, after.predicted.length);
  },
};
