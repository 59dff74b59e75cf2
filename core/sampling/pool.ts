import { argmax } from '../linalg/largest';
import type { Monitor } from '../monitor';

/** The candidates that may still be picked. It is a view of the plan's limits, and shrinks as picks are made. */
export class Pool {
  private readonly size: number;
  private scores?: Float64Array;

  /** With `members`, the pool's node k is `members[k]` of the graph. */
  constructor(
    private readonly open: Uint8Array,
    private readonly costs: Float64Array | undefined,
    private readonly monitor: Monitor,
    private readonly members?: Int32Array,
  ) {
    this.size = (members ?? open).length;
  }

  readonly has = (node: number): boolean => this.open[this.members ? this.members[node] : node] === 1;

  /** The pool of a subgraph. */
  within(members: Int32Array): Pool {
    const { costs } = this;
    return new Pool(this.open, costs && Float64Array.from(members, (node) => costs[node]), this.monitor, members);
  }

  get empty(): boolean {
    for (let node = 0; node < this.size; node++) if (this.has(node)) return false;
    return true;
  }

  nodes(): number[] {
    const nodes: number[] = [];
    for (let node = 0; node < this.size; node++) if (this.has(node)) nodes.push(node);
    return nodes;
  }

  /** The node of highest score, the first of equal ones. The pool must not be empty. */
  best(score: (node: number) => number, tie?: number): number {
    const scores = (this.scores ??= new Float64Array(this.size));
    for (let node = 0; node < this.size; node++) {
      if (node % 4096 === 0) this.monitor.checkpoint();
      scores[node] = this.has(node) ? score(node) : -Infinity;
    }
    const best = argmax(scores, { tie });
    return best >= 0 ? best : this.nodes()[0];
  }

  /** As `best`, by gain over cost. */
  bestGain(gain: (node: number) => number): number {
    const { costs } = this;
    return this.best(costs ? (node) => gain(node) / costs[node] : gain);
  }

  /** Yields the nodes of a list that was settled beforehand, passing over those that have become too dear. */
  *inOrder(nodes: Iterable<number>): Generator<{ node: number }, void> {
    for (const node of nodes) if (this.has(node)) yield { node };
  }

  /** Single precision makes ties of scores that differ only by rounding. */
  byDescendingScore(scores: Float64Array): Generator<{ node: number }, void> {
    const largest = scores.reduce((most, score) => Math.max(most, score), 0) || 1;
    const rounded = new Float32Array(scores.map((score) => score / largest));
    return this.inOrder(this.nodes().sort((a, b) => rounded[b] - rounded[a]));
  }
}
