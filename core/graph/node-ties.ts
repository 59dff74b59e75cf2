import type { EdgeList } from './graph';
import type { Network } from './network';

const SAMPLED_ARCS = 200;
/** Fewer could ascend by chance. */
const LEAST_SORTED_ARCS = 10;

/** One tie of a node, as the file gave it. */
export interface Tie {
  other: number;
  /** `in` runs from the other node to this one. Absent where ties have no direction. */
  direction?: 'in' | 'out';
  /** The rating of a signed tie, or else the weight. Absent where every tie of the node weighs 1. */
  value?: number;
  /** Milliseconds since 1970. */
  time?: number;
}

export interface NodeTies {
  node: number;
  signed: boolean;
  ties: Tie[];
}

const known = (value?: number): number | undefined => (Number.isNaN(value) ? undefined : value);

/** The rows that name a node, where the file had signs or dates; else its arcs; else its edges. O(rows). */
export function tiesOf({ ids, graph, arcs, ties: rows }: Network, node: number): NodeTies {
  const signed = rows?.signs !== undefined;
  const listed = rows ?? (arcs && !isSorted(arcs, ids) ? arcs : undefined);
  const values = rows ? rows.signs : arcs?.weights;
  let ties: Tie[] = [];
  for (let row = 0; listed && row < listed.sources.length; row++) {
    const [source, target] = [listed.sources[row], listed.targets[row]];
    if ((source === node) === (target === node)) continue;
    const end =
      source === node ? ({ other: target, direction: 'out' } as const) : ({ other: source, direction: 'in' } as const);
    ties.push({ ...end, value: known(values?.[row]), time: known(rows?.times?.[row]) });
  }
  // Edges that nothing lists: all of an undirected graph's, and those of an admitted arrival.
  const met = new Set(ties.map(({ other }) => other));
  if (!rows && isMutual(ties)) ties = ties.flatMap(({ direction, ...tie }) => (direction === 'out' ? tie : []));
  for (let at = graph.offsets[node]; at < graph.offsets[node + 1]; at++) {
    if (!met.has(graph.indices[at]))
      ties.push({ other: graph.indices[at], value: rows ? undefined : graph.values[at] });
  }
  if (!signed && ties.every(({ value }) => value === 1)) ties.forEach((tie) => delete tie.value);
  return { node, signed, ties };
}

/** Many files list each undirected edge with its lower id first, and then the order of the ends is no direction. */
function isSorted({ sources, targets }: EdgeList, ids: readonly string[]): boolean {
  const ascends = (a: string, b: string): boolean =>
    Number.isNaN(Number(a) - Number(b)) ? a < b : Number(a) < Number(b);
  const step = Math.ceil(sources.length / SAMPLED_ARCS);
  for (let arc = 0; arc < sources.length; arc += step) if (!ascends(ids[sources[arc]], ids[targets[arc]])) return false;
  return sources.length >= LEAST_SORTED_ARCS;
}

/** Others list each undirected edge from both of its ends. */
function isMutual(ties: Tie[]): boolean {
  const distinct = new Set(ties.map(({ other, value }) => `${other} ${value}`));
  return 2 * distinct.size === ties.length;
}
