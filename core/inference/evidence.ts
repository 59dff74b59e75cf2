import type { SparseVector } from '../linalg/sparse';
import type { Model } from '../model/model';

/** Whether attributes or places let an answer say something about other components than its own. */
export function relatesComponents({ covariates, followsPaper }: Model): boolean {
  return covariates.columns.length > 0 || (covariates.coordinates !== undefined && !followsPaper);
}

/** How many answers bear on each node. */
export function answersBearingOn(model: Model, rows: readonly SparseVector[]): (node: number) => number {
  if (relatesComponents(model)) return () => rows.length;
  const { components } = model;
  const counts = new Int32Array(components.sizes.length);
  for (const { indices, values } of rows) {
    const touched = new Set(Array.from(indices, (node, at) => (values[at] === 0 ? -1 : components.of[node])));
    for (const component of touched) if (component >= 0) counts[component]++;
  }
  return (node) => counts[components.of[node]];
}
