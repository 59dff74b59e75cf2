import type { ClassEstimates } from './classes';
import type { ValueEstimates } from './values';

/** The share of nodes whose class changed. Gaining or losing evidence counts as a change. */
export function classChange(
  before: Pick<ClassEstimates, 'predicted' | 'evidence'>,
  after: Pick<ClassEstimates, 'predicted' | 'evidence'>,
): number {
  let changed = 0;
  for (let node = 0; node < after.predicted.length; node++) {
    if (before.evidence[node] !== after.evidence[node]) changed++;
    else if (after.evidence[node] && before.predicted[node] !== after.predicted[node]) changed++;
  }
  return changed / Math.max(1, after.predicted.length);
}

/** The root mean square change of the estimates, in the data's unit, over the nodes that now have evidence. */
export function valueChange(
  before: Pick<ValueEstimates, 'mean'>,
  after: Pick<ValueEstimates, 'mean' | 'evidence'>,
): number {
  let squares = 0;
  let count = 0;
  for (let node = 0; node < after.mean.length; node++) {
    if (!after.evidence[node]) continue;
    squares += (after.mean[node] - before.mean[node]) ** 2;
    count++;
  }
  return Math.sqrt(squares / Math.max(1, count));
}
