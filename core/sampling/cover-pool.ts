import type { ClassField } from '../inference/class-field';
import { scramble } from '../inference/rows';
import { sum } from '../linalg/vectors';
import { T } from '../inference/tune';

/** The nodes over which a pick's effect is summed: all that matter, or a sample that stands for them. */
export interface Targets {
  readonly nodes: Int32Array;
  /** They sum to about the total importance. */
  readonly weights: Float64Array;
  /** How many nodes that matter there are for each target. */
  readonly nodesEach: number;
}

/** Beyond `most` nodes, each is drawn in proportion to its importance, the same ones every time. */
export function drawTargets(size: number, importances: Float64Array | undefined, most: number): Targets {
  const mattering = importances?.reduce((count, importance) => count + Number(importance > 0), 0) ?? size;
  const quantum = mattering > most ? (importances ? sum(importances) : size) / most : 0;
  const nodes: number[] = [];
  for (let node = 0; node < size; node++)
    if ((importances?.[node] ?? 1) > quantum * scramble(node + T.salt * 1e6)) nodes.push(node);
  return {
    nodes: Int32Array.from(nodes),
    weights: Float64Array.from(nodes, (node) => Math.max(quantum, importances?.[node] ?? 1)),
    nodesEach: mattering / Math.max(1, nodes.length),
  };
}

export function isSameTargets(a: Targets | undefined, b: Targets): boolean {
  return a?.nodes.length === b.nodes.length && a.nodes.every((node, at) => node === b.nodes[at]);
}

/** The orders from which pools are drawn. They depend on the graph alone, so a pool changes little with each answer. */
export class PoolOrders {
  /** By falling degree. Equal degrees come in scrambled order, which spreads the pool over a grid or a road map. */
  readonly byDegree: Int32Array;
  readonly scrambled: Int32Array;

  constructor(private readonly field: ClassField) {
    const { degrees } = field;
    const ranks = degrees.map((_, node) => scramble(node + 0x5bd1e995 + T.salt * 1e6));
    // Single precision makes degrees that differ only by rounding equal.
    const rounded = new Float32Array(degrees);
    this.scrambled = Int32Array.from(degrees.keys()).sort((a, b) => ranks[a] - ranks[b]);
    this.byDegree = this.scrambled.slice().sort((a, b) => rounded[b] - rounded[a]);
  }

  /**
   * The `hubs` open nodes of highest degree, and `spread` more that are each the best-connected open node at or beside
   * a random node that matters. Those reach every part of the graph in proportion to its size. Ascending.
   */
  pool(isOpen: (node: number) => boolean, { hubs, spread }: PoolSize, { importances, costs }: PoolBias): number[] {
    const pool = new Set<number>();
    for (const node of this.byDegree) {
      if (pool.size >= hubs) break;
      if (isOpen(node)) pool.add(node);
    }
    const { offsets, indices } = this.field.model.graph;
    const merit = (node: number): number => (isOpen(node) ? this.field.degrees[node] / (costs?.[node] ?? 1) : -1);
    for (const start of pool.size < hubs ? [] : this.scrambled) {
      if (pool.size >= hubs + spread) break;
      if (importances?.[start] === 0) continue;
      let best = start;
      for (let at = offsets[start]; at < offsets[start + 1]; at++) {
        if (merit(indices[at]) > merit(best) * (1 + 1e-9)) best = indices[at];
      }
      if (isOpen(best)) pool.add(best);
    }
    return [...pool].sort((a, b) => a - b);
  }

  /** Each component's open node of highest degree for its cost, or −1. */
  componentHubs(isOpen: (node: number) => boolean, costs: Float64Array | undefined): Int32Array {
    const { of, sizes } = this.field.model.components;
    const hubs = new Int32Array(sizes.length).fill(-1);
    for (const node of this.byDegree) {
      const hub = hubs[of[node]];
      if ((hub < 0 || (costs && costs[node] < costs[hub])) && isOpen(node)) hubs[of[node]] = node;
    }
    return hubs;
  }
}

export interface PoolSize {
  readonly hubs: number;
  readonly spread: number;
}

export interface PoolBias {
  readonly importances?: Float64Array;
  readonly costs?: Float64Array;
}
