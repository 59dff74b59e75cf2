import type { SparseRows } from '../../../core/linalg/sparse';
import { checkPriorMatrix, type CheckedPrior } from '../../../core/model/custom-prior';
import type { JobContext } from '../context';

export { select } from '../../../core/workflows/plan/select';

export function checkPrior(entries: SparseRows, { engine, network }: JobContext): CheckedPrior {
  return checkPriorMatrix(engine, entries, network.ids);
}
