import { sum } from '../../linalg/vectors';
import type { ContrastField } from '../../model/views/field';
import type { SamplingContext } from '../sequential';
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

/** The orders from which pools are drawn. They depend on the graph alone, so a pool changes little with each answer. */
export class PoolOrders {
  /** By falling degree. Equal degrees come in spread order, which serves a grid or a road map. */
  readonly byDegree: Int32Array;
  readonly spread: Int32Array;

  constructor(private readonly field: ContrastField) {
    // Single precision makes degrees that differ only by rounding equal.
    const rounded = new Float32Array(field.degrees);
    this.spread = spreadOrder(field.model.graph);
    this.byDegree = this.spread.slice().sort((a, b) => rounded[b] - rounded[a]);
  }

  /** Open nodes to choose among, ascending. The best-connected one of each sizeable component is always there. */
  candidates(
    { hubs, spread, plain = 0 }: PoolSize,
    { pool, importances, costs }: SamplingContext,
    shunned?: ReadonlySet<number>,
  ): number[] {
    let isOpen = (node: number): boolean => pool.has(node) && !shunned?.has(node);
    const { degrees, model } = this.field;
    const { offsets, indices } = model.graph;
    const merit = (node: number): number => (isOpen(node) ? degrees[node] / (costs?.[node] ?? 1) : -1);
    const bestNear = (start: number): number =>
      indices
        .subarray(offsets[start], offsets[start + 1])
        .reduce((best, next) => (merit(next) > merit(best) * (1 + 1e-9) ? next : best), start);
    const chosen = new Set<number>();
    const add = (count: number, order: Int32Array, choose: (node: number) => number): void => {
      const wanted = chosen.size + count;
      for (let at = 0; at < order.length && chosen.size < wanted; at++) {
        const node = choose(order[at]);
        if (isOpen(node)) chosen.add(node);
      }
    };
    add(hubs, this.byDegree, (node) => node);
    add(spread, this.spread, (node) => (importances?.[node] === 0 ? -1 : bestNear(node)));
    add(plain, this.spread, (node) => (importances?.[node] === 0 ? -1 : node));
    if (chosen.size === 0) {
      isOpen = pool.has;
      add(plain || spread, this.spread, (node) => node);
    }
    const { of, sizes } = model.components;
    const lacking = new Set([...sizes.keys()].filter((part) => sizes[part] > Math.max(1, SIZEABLE * model.size)));
    if (hubs > 0) add(lacking.size, this.byDegree, (node) => (isOpen(node) && lacking.delete(of[node]) ? node : -1));
    return [...chosen].sort((a, b) => a - b);
  }
}

/** A component with this share of the nodes is sizeable. */
const SIZEABLE = 1 / 200;

export interface PoolSize {
  /** The nodes of highest degree. */
  readonly hubs: number;
  /** The best-connected node at or beside each of an even sample. Those reach every part in proportion to its size. */
  readonly spread: number;
  /** An even sample itself. */
  readonly plain?: number;
}
