import type * as z from 'zod';
import type { Components } from '../../graph/components';
import type { Model } from '../../model/model';
import type { Monitor } from '../../monitor';

/** Labelled nodes, with the classes that occur among them numbered from 0 in ascending order. */
export interface OneHot {
  readonly nodes: readonly number[];
  /** For each of `nodes`, its place in `classes`. */
  readonly columns: readonly number[];
  readonly classes: readonly number[];
}

/** Holds what does not depend on the labels, so that one factor can serve a whole labelling run. */
export interface Scorer extends Disposable {
  /** F: a column of scores for each class that occurs. They need not be probabilities. */
  scores(labels: OneHot): Float64Array[];
}

export interface Classifier<Parameters extends z.ZodObject = z.ZodObject> {
  readonly id: string;
  readonly title: string;
  readonly parameters: Parameters;
  prepare(model: Model, parameters: z.infer<Parameters>, monitor: Monitor): Scorer;
}

export function defineClassifier<Parameters extends z.ZodObject>(
  entry: Classifier<Parameters>,
): Classifier<Parameters> {
  return entry;
}

export function oneHot(labels: readonly { readonly node: number; readonly label: number }[]): OneHot {
  const classes = [...new Set(labels.map(({ label }) => label))].sort((a, b) => a - b);
  const columnOf = new Map(classes.map((label, column) => [label, column]));
  return { classes, nodes: labels.map(({ node }) => node), columns: labels.map(({ label }) => columnOf.get(label)!) };
}

/** Y, with zero rows for unlabelled nodes. */
export function indicatorColumns(size: number, { nodes, columns, classes }: OneHot): Float64Array[] {
  const indicators = classes.map(() => new Float64Array(size));
  nodes.forEach((node, k) => (indicators[columns[k]][node] = 1));
  return indicators;
}

/**
 * Each node's class: its label, or the best scored of those seen in its component. A component without labels has no
 * evidence, and counts as the commonest label; with no labels at all that is −1.
 */
export function bestClasses({ of, sizes }: Components, labels: OneHot, scores: readonly Float64Array[]): Int32Array {
  const counts = labels.classes.map(() => 0);
  const seen = labels.classes.map(() => new Uint8Array(sizes.length));
  labels.nodes.forEach((node, k) => {
    counts[labels.columns[k]]++;
    seen[labels.columns[k]][of[node]] = 1;
  });
  const commonest = counts.reduce((best, count, column) => (count > counts[best] ? column : best), 0);
  const predicted = new Int32Array(of.length).fill(labels.classes[commonest] ?? -1);
  const best = new Float64Array(of.length).fill(-Infinity);
  scores.forEach((score, column) => {
    for (let node = 0; node < of.length; node++) {
      if (!seen[column][of[node]] || !(score[node] > best[node])) continue;
      best[node] = score[node];
      predicted[node] = labels.classes[column];
    }
  });
  labels.nodes.forEach((node, k) => (predicted[node] = labels.classes[labels.columns[k]]));
  return predicted;
}
