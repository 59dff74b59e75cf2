import type { ClassField } from '../../inference/class-field';

import { sum } from '../../linalg/vectors';
import { spreadOrder } from './order';

/** The nodes over which a pick's effect is summed: all that matter, or a sample that stands for them. */
export interface Targets {
  readonly nodes: Int32Array;
  /** They sum to about the total importance. */
  readonly weights: Float64Array;
  /** How many nodes that matter there are for each target. */
  readonly nodesEach: number;
}

/** Beyond `most` nodes, each is drawn in proportion to its importance, by its place in a spread order of all nodes. */
export function drawTargets(order: Int32Array, importances: Float64Array | undefined, most: number): Targets {
  const size = order.length;
  const mattering = importances?.reduce((count, importance) => count + Number(importance > 0), 0) ?? size;
  const quantum = mattering > most ? (importances ? sum(importances) : size) / most : 0;
  const nodes = order.filter((node, place) => (importances?.[node] ?? 1) > (quantum * place) / size).sort();
  return {
    nodes,
    weights: Float64Array.from(nodes, (node) => Math.max(quantum, importances?.[node] ?? 1)),
    nodesEach: mattering / Math.max(1, nodes.length),
  };
}

export function isSameTargets(a: Targets | undefined, b: Targets): boolean {
  return a?.nodes.length === b.nodes.length && a.nodes.every((node, at) => node === b.nodes[at]);
}

/** The orders from which pools are drawn. They depend on the graph alone, so a pool changes little with each answer. */
export class PoolOrders {
  /** By falling degree. Equal degrees come in spread order, which serves a grid or a road map. */
  readonly byDegree: Int32Array;
  readonly spread: Int32Array;

  constructor(private readonly field: ClassField) {
    // Single precision makes degrees that differ only by rounding equal.
    const rounded = new Float32Array(field.degrees);
    this.spread = spreadOrder(field.model.graph);
    this.byDegree = this.spread.slice().sort((a, b) => rounded[b] - rounded[a]);
  }

  /**
   * The `hubs` open nodes of highest degree, and `spread` more that are each the best-connected open node at or beside
   * one of an even sample of the nodes that matter. Those reach every part of the graph in proportion to its size. Ascending.
   */
  pool(isOpen: (node: number) => boolean, { hubs, spread }: PoolSize, { importances, costs }: PoolBias): number[] {
    const pool = new Set<number>();
    for (const node of this.byDegree) {
      if (pool.size >= hubs) break;
      if (isOpen(node)) pool.add(node);
    }
    const { offsets, indices } = this.field.model.graph;
    const merit = (node: number): number => (isOpen(node) ? this.field.degrees[node] / (costs?.[node] ?? 1) : -1);
    for (const start of pool.size < hubs ? [] : this.spread) {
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
