import { SondeError } from '../../../../core/errors';
import { fingerprint } from '../../../../core/project/fingerprint';
import { sliceEstimates, type EstimatesPage } from '../../../../core/workflows/label/estimate-pages';
import type { Estimates } from '../../../../core/goals/estimates';
import type { Question } from '../../../../core/project/question';
import { estimateInputs, modelFingerprint } from '../../../../core/project/staleness';
import type { CallContext } from '../../context';
import { forJobs } from './question';

/** What the window takes in within a few hundredths of a second. */
const NODES_IN_A_PAGE = 50_000;
/** Work this short needs no way to cancel it, so it can be begun before anyone asks. */
const QUICK_MS = 300;

interface Latest {
  estimates?: Estimates;
  change?: boolean;
  /** Settles once work that was begun ahead has ended, well or not. */
  ahead?: Promise<unknown>;
}

function latestOf({ project }: CallContext, question: Question): Latest {
  return project.memo<Latest>('label.estimates', estimateInputs(project.document, question), () => ({}));
}

/** Whether a window follows this question's estimates, and had the last of them quickly. */
function paceOf({ project }: CallContext, question: Question): { quick?: boolean } {
  return project.memo('label.pace', fingerprint(question.id, modelFingerprint(project.document, question)), () => ({}));
}

/** A question's estimates and checks. The window, the exports and the report share one computation. */
export async function currentEstimates(context: CallContext, question: Question, change: boolean): Promise<Estimates> {
  const latest = latestOf(context, question);
  if (latest.ahead) await latest.ahead;
  if (!latest.estimates || (change && !latest.change)) {
    const estimates = await context.worker.label.estimate({ question: forJobs(question), change });
    Object.assign(latest, { estimates, change });
  }
  return latest.estimates!;
}

/**
 * Begins the estimates that the window will ask for once it has drawn the answer. Only once for each time that it has
 * asked, so that a burst of answers piles up no work.
 */
export function estimateAhead(context: CallContext, question: Question): void {
  const pace = paceOf(context, question);
  if (!pace.quick) return;
  pace.quick = false;
  latestOf(context, question).ahead = currentEstimates(context, question, true).catch(() => {});
}

/** An answer may come in between two pages, so the estimates being paged are kept apart from the current ones. */
export async function pageOfEstimates(
  context: CallContext,
  question: Question,
  after?: { inputs: string; node: number },
): Promise<EstimatesPage> {
  const { project } = context;
  const { inputs, node } = after ?? { inputs: estimateInputs(project.document, question), node: 0 };
  const started = performance.now();
  const fresh = after ? undefined : await currentEstimates(context, question, true);
  if (fresh) paceOf(context, question).quick = performance.now() - started < QUICK_MS;
  const estimates = project.memo('label.paged', inputs, () => {
    if (!fresh) throw new SondeError('cancelled', 'Another window has asked for newer estimates.');
    return fresh;
  });
  return { inputs, size: estimates.evidence.length, part: sliceEstimates(estimates, node, node + NODES_IN_A_PAGE) };
}
