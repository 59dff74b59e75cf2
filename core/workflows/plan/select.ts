import { SondeError } from '../../errors';
import { idTable } from '../../graph/network';
import { rowOf } from '../../linalg/sparse';
import { sum } from '../../linalg/vectors';
import { measurementsOf, type Measurements } from './measurements';
import { planRequest } from './request';
import { makePlan, resolveMethod, type Method } from '../../goals/plan';
import type { PlanRequest, PlanResult, Query } from '../../sampling/problem';
import type { Plan, PlannedPick } from '../../project/plan';
import type { Question } from '../../project/question';
import { variance } from '../../sampling/design/variance';
import { describeIgnored } from './constraints';
import { describeExhausted } from './exhausted';
import type { JobContext } from '../context';

/** A pick as it is found. A spending cap or exchanges may yet replace it. */
export interface PlanUpdate extends Pick<
  Plan,
  'totalImportance' | 'scoredByError' | 'method' | 'adaptive' | 'errorUnit'
> {
  pick: PlannedPick;
  informed: string[];
  members?: string[];
}

export interface FoundPlan extends Omit<PlanResult, 'picks'>, Pick<Plan, 'ignored' | 'exhausted'> {
  found: PlanUpdate[];
}

/** Plans for the question or, given `picks`, scores those by their expected error. */
export function select(
  { question, picks }: { question: Question; picks?: string[] },
  context: JobContext<PlanUpdate>,
): FoundPlan {
  const { network, monitor } = context;
  const source = question.plan.measurements;
  const measurements =
    source && measurementsOf(source, network, source.kind === 'file' ? context.chunk(source.content) : undefined);
  const asked = planRequest(question, network, measurements);
  const model = context.model(question);
  const own = resolveMethod(model, asked);
  // An edited plan is scored under the same model as the plan that it came from.
  const edits = picks && {
    ...editedRequest(asked, picks, measurements ?? network),
    method: own.hasViews ? undefined : variance.id,
  };
  const request = { ...asked, ...edits, inDataUnits: true };
  const { sampler } = resolveMethod(model, request);
  const { id: method, adaptive } = sampler;
  const totalImportance = request.importances ? sum(request.importances) : network.ids.length;
  const required = new Set(asked.required);
  const idsOf = (nodes: ArrayLike<number>): string[] => Array.from(nodes, (node) => network.ids[node]);

  const describe = ({ node, gain, objective, informs, estimated }: Query, scoredByError: boolean): PlanUpdate => ({
    method,
    adaptive,
    totalImportance,
    scoredByError,
    pick: {
      id: (measurements ?? network).ids[node],
      gain,
      objective,
      estimated,
      informs: informs?.count,
      cost: request.costs?.[node],
      required: required.has(node) || undefined,
    },
    informed: idsOf(informs?.nodes ?? []),
    members: measurements && idsOf(rowOf(measurements.matrix, node).indices),
  });

  const { picks: made, ...result } = makePlan(model, request, monitor, (pick, errorUnit) =>
    context.emit({ ...describe(pick, !!sampler.scoredByError), errorUnit }),
  );
  const ignored = describeIgnored(sampler, question.plan.constraints);
  const exhausted = result.stoppedBy === 'no-candidates' ? describeExhausted(question, asked, network) : undefined;
  return { ...result, ignored, exhausted, found: made.map((pick) => describe(pick, result.scoredByError)) };
}

/** A request that requires exactly these picks. They must still keep to the constraints. */
function editedRequest(
  request: PlanRequest,
  picks: string[],
  candidates: { ids: Measurements['ids'] },
): Partial<PlanRequest & Method> {
  const refuse = (message: string): never => {
    throw new SondeError('invalid-input', message);
  };
  const checked = new Set(request.checked.map(({ node }) => node));
  const required = [...new Set(picks)].map((id) => {
    const candidate = idTable(candidates).get(id) ?? refuse(`There is nothing called "${id}" to check.`);
    if (checked.has(candidate)) refuse(`"${id}" has been observed already, so it needs no check.`);
    if (request.allowed?.[candidate] === 0) refuse(`"${id}" is forbidden or was skipped, so it cannot be in the plan.`);
    return candidate;
  });
  const dropped = request.required?.find((candidate) => !required.includes(candidate));
  if (dropped !== undefined) refuse(`"${candidates.ids[dropped]}" is required. Lift that under Constraints first.`);
  const cost = sum(required.map((candidate) => request.costs?.[candidate] ?? 1));
  if (request.spendingCap !== undefined && cost > request.spendingCap * (1 + 1e-12)) {
    refuse(`The edited plan would cost ${cost}, more than the cap of ${request.spendingCap}. Remove a pick first.`);
  }
  const plain = { parameters: {}, targetError: undefined, exchanges: false };
  return { ...plain, required, budget: required.length };
}
