import { estimateInputs, type Estimates } from '../../../../core/project/labelling/estimates';
import type { Question } from '../../../../core/project/question';
import type { CallContext } from '../../context';
import { forJobs } from './question';

/** A question's estimates and checks. The window, the exports and the report share one computation. */
export async function currentEstimates(context: CallContext, question: Question, change: boolean): Promise<Estimates> {
  const { project, worker } = context;
  const inputs = estimateInputs(project.document, question);
  const latest = project.memo<{ estimates?: Estimates; change?: boolean }>('label.estimates', inputs, () => ({}));
  if (!latest.estimates || (change && !latest.change)) {
    Object.assign(latest, { estimates: await worker.label.estimate({ question: forJobs(question), change }), change });
  }
  return latest.estimates!;
}
