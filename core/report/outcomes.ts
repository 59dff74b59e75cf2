import { goals } from '../goals';
import { checkedNodes } from '../project/answers';
import { probabilityOf, type ClassResult, type ValueResult } from '../goals/estimates';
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

export function meanOver(nodes: Int32Array | readonly number[], value: (node: number) => number): number {
  let total = 0;
  for (const node of nodes) total += value(node);
  return total / nodes.length;
}

/** How far a typical unchecked node's 90% interval reaches to either side. */
export function typicalMargin(material: Material, { lower, upper, scaleKnown }: ValueResult): number | undefined {
  const nodes = estimatedNodes(material, { unanswered: true });
  return scaleKnown && nodes.length > 0 ? meanOver(nodes, (node) => (upper[node] - lower[node]) / 2) : undefined;
}

/** The classes that are some node's estimate, commonest first. */
export function classesByCount({ classes, tally }: ClassResult): { name: string; label: number; count: number }[] {
  return classes
    .map((name, label) => ({ name, label, count: tally[label] ?? 0 }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
}

export const SEARCH_BIAS =
  'The checks went where positives were likeliest, so they are no fair sample. Each unchecked node’s probability allows for that, but only a random audit can tell how many positives there are in all.';

export interface Search {
  readonly name: string;
  readonly checks: number;
  /** The ids of the positives, in the order of finding. */
  readonly found: readonly string[];
  /** Of the checks, those drawn at random for an audit, and the positives among them. */
  readonly audited: { readonly checks: number; readonly found: number };
  /** A node's chance of being a positive. Absent until one is found. */
  chanceOf?(node: number): number;
}

/** How the search for positives stands. Absent under another goal. */
export function searchOf({ question, estimates }: Material): Search | undefined {
  const { goal, positiveClass: name, answers, label } = question;
  if (!goals[goal].search || name === undefined || estimates?.kind !== 'classes') return undefined;
  const given = answers.filter(({ status }) => status === 'answered');
  const found = given.filter((answer) => answer.label === name).map(({ id }) => id);
  const drawn = new Set(label.audit?.nodes.map(({ id }) => id));
  const audited = {
    checks: given.filter(({ id }) => drawn.has(id)).length,
    found: found.filter((id) => drawn.has(id)).length,
  };
  const positive = estimates.classes.indexOf(name);
  const chanceOf = found.length > 0 ? (node: number): number => probabilityOf(estimates, node, positive) : undefined;
  return { name, checks: given.length, found, audited, chanceOf };
}
