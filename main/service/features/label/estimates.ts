import { SondeError } from '../../../../core/errors';
import { sliceEstimates, type EstimatesPage } from '../../../../core/project/labelling/estimate-pages';
import { estimateInputs, type Estimates } from '../../../../core/project/labelling/estimates';
import type { Question } from '../../../../core/project/question';
import type { CallContext } from '../../context';
import { forJobs } from './question';

/** What the window takes in within a few hundredths of a second. */
const NODES_IN_A_PAGE = 50_000;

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

/** An answer may come in between two pages, so the estimates being paged are kept apart from the current ones. */
export async function pageOfEstimates(
  context: CallContext,
  question: Question,
  after?: { inputs: string; node: number },
): Promise<EstimatesPage> {
  const { project } = context;
  const { inputs, node } = after ?? { inputs: estimateInputs(project.document, question), node: 0 };
  const fresh = after ? undefined : await currentEstimates(context, question, true);
  const estimates = project.memo('label.paged', inputs, () => {
    if (!fresh) throw new SondeError('cancelled', 'Another window has asked for newer estimates.');
    return fresh;
  });
  return { inputs, size: estimates.evidence.length, part: sliceEstimates(estimates, node, node + NODES_IN_A_PAGE) };
}
