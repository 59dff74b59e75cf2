import { joinWords } from '../../formats/report';
import type { Network } from '../../graph/network';
import { formatCount, formatNumber } from '../../numbers';
import type { Question } from '../../project/question';
import type { PlanRequest } from '../../sampling/problem';
import { resolveConstraints } from './constraints';

/** Why the nodes that a plan has not picked could not be picked. Each counts under the first reason that holds. */
export function describeExhausted({ plan }: Question, request: PlanRequest, network: Network): string {
  if (request.measurements) return 'Every other measurement is made already, was skipped, or covers a forbidden node.';
  const { allowed, scored } = resolveConstraints(plan.constraints, network);
  const checked = new Set(request.checked.map(({ node }) => node));
  const reasons: [string, (node: number) => boolean][] = [
    ['already answered or observed', (node) => checked.has(node)],
    [`not among those where ${plan.constraints.only}`, (node) => scored?.[node] === 0],
    ['forbidden', (node) => allowed?.[node] === 0],
    ['skipped or beyond checking', (node) => request.allowed?.[node] === 0],
  ];
  const firstReasons = network.ids.map((_, node) => reasons.findIndex(([, holds]) => holds(node)));
  const parts = reasons.flatMap(([reason], at) => {
    const count = firstReasons.filter((first) => first === at).length;
    return count === 0 ? [] : `${formatNumber(count)} ${count === 1 ? 'is' : 'are'} ${reason}`;
  });
  const nodes = formatCount(network.ids.length, 'node');
  return parts.length > 0 ? `Of the ${nodes}, ${joinWords(parts)}.` : `The graph has ${nodes}.`;
}
