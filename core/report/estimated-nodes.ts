import { checkedNodes } from '../project/answers';
import { probabilityOf, type ValueResult } from '../goals/estimates';
import { resolveConstraints } from '../workflows/plan/constraints';
import type { Material } from './material';

/** The nodes that the question is about and that have an estimate. */
export function estimatedNodes({ question, network, estimates }: Material, { unanswered = false } = {}): Int32Array {
  const { scored } = resolveConstraints(question.plan.constraints, network);
  const wanted = estimates!.evidence.slice();
  if (unanswered) for (const { node } of checkedNodes(question, network)) wanted[node] = 0;
  const nodes = new Int32Array(wanted.length);
  let count = 0;
  for (let node = 0; node < wanted.length; node++) if (wanted[node] && scored?.[node] !== 0) nodes[count++] = node;
  return nodes.subarray(0, count);
}

/** The `count` nodes of highest score, best first. Ties go to the earlier node. */
export function leadingNodes(nodes: Int32Array, count: number, score: (node: number) => number): number[] {
  const leaders: { node: number; score: number }[] = [];
  for (const node of nodes) {
    const own = score(node);
    if (leaders.length === count && own <= leaders[count - 1].score) continue;
    const place = leaders.findLastIndex((leader) => leader.score >= own) + 1;
    leaders.splice(place, 0, { node, score: own });
    leaders.length = Math.min(leaders.length, count);
  }
  return leaders.map(({ node }) => node);
}

function meanOver(nodes: Int32Array | readonly number[], value: (node: number) => number): number {
  let total = 0;
  for (const node of nodes) total += value(node);
  return total / nodes.length;
}

/** How far a typical unchecked node's 90% interval reaches to either side. */
export function typicalMargin(material: Material, { lower, upper, scaleKnown }: ValueResult): number | undefined {
  const nodes = estimatedNodes(material, { unanswered: true });
  return scaleKnown && nodes.length > 0 ? meanOver(nodes, (node) => (upper[node] - lower[node]) / 2) : undefined;
}

/** A node's chance of being a positive, in a search that has found one. */
export function chanceOfPositive({ conclusions, estimates }: Material): ((node: number) => number) | undefined {
  if (!conclusions?.search?.found || estimates?.kind !== 'classes') return undefined;
  const positive = estimates.classes.indexOf(conclusions.search.name);
  return (node) => probabilityOf(estimates, node, positive);
}
