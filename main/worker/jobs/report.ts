import { createHash } from 'node:crypto';
import { idTable, type Network } from '../../../core/graph/network';
import { summarize } from '../../../core/graph/summary';
import type { Answer } from '../../../core/project/answers';
import type { Plan } from '../../../core/project/plan';
import { measurementsOf } from '../../../core/workflows/plan/measurements';
import { planRequest } from '../../../core/workflows/plan/request';
import type { Question } from '../../../core/project/question';
import { errorByChance, reachByChance, type Chance } from '../../../core/report/chance';
import { givenAnswers, type Material, type Provenance } from '../../../core/report/material';
import type { Pdf } from '../../../core/report/typesetting/typesetter';
import type { JobContext } from '../context';

export interface Manuscript extends Omit<Material, 'network' | 'graph' | 'provenance'> {
  readonly provenance: Omit<Provenance, 'networkHash' | 'answersHash'>;
}

/** Sets an up-to-date plan against random picks under the same limits. */
export function chance(
  { question, plan }: { question: Question; plan: Plan },
  context: JobContext,
): Chance | undefined {
  const { network, monitor } = context;
  const source = question.plan.measurements;
  const measurements =
    source && measurementsOf(source, network, source.kind === 'file' ? context.chunk(source.content) : undefined);
  const request = planRequest(beforePlan(question, plan), network, measurements);
  if (plan.scoredByError) {
    return errorByChance(context.model(question), request, plan.picks.length, monitor);
  }
  // A plan that follows answers does not aim at reach.
  if (request.checked.some(({ label }) => label !== undefined)) return undefined;
  const picks = plan.picks.map(({ id }) => idTable(network).get(id)!);
  return reachByChance(network.graph, request, picks, monitor);
}

/** The question without the answers to the plan's own picks, or any given since. */
function beforePlan(question: Question, plan: Plan): Question {
  const picked = new Set(plan.picks.map(({ id }) => id));
  const earlier = (answers: Answer[], own: boolean): Answer[] =>
    answers.filter(({ id, time }) => time <= plan.time && !(own && picked.has(id)));
  const measured = earlier(question.plan.measured, true);
  return {
    ...question,
    answers: earlier(question.answers, !plan.setup.measurements),
    plan: { ...question.plan, measured },
  };
}

export async function typeset(manuscript: Manuscript, context: JobContext): Promise<Pdf> {
  const { network, monitor } = context;
  const { composeReport } = await import('../../../core/report/compose');
  const { startTypesetter } = await import('../start-typesetter');
  const answers = givenAnswers(manuscript.question).map(({ id, label }) => [id, label]);
  const provenance = {
    ...manuscript.provenance,
    networkHash: context.memo('report.hash', '', () => hashOf(network)),
    answersHash: createHash('sha256').update(JSON.stringify(answers)).digest('hex'),
  };
  const graph = context.memo('report.summary', '', () => summarize(network.graph));
  const document = await composeReport({ ...manuscript, network, graph, provenance }, monitor);
  monitor.progress('Setting the pages', 0);
  monitor.checkpoint();
  return startTypesetter().typeset(document);
}

function hashOf({ ids, graph }: Network): string {
  const hash = createHash('sha256').update(JSON.stringify(ids));
  return hash.update(graph.offsets).update(graph.indices).update(graph.values).digest('hex');
}
