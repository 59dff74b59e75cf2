import type { Picks, SamplingContext } from '../sampler';

/** Scores this close, relative to their size, differ only by rounding. */
const TIE = 1e-9;

/** A node's score. When it cannot exceed `toBeat`, any number that does not will do. */
export type Score = (node: number, toBeat: number) => number;

/** The candidates that a method has not picked yet. */
export class Pool {
  private readonly open: Uint8Array;

  constructor(private readonly context: Pick<SamplingContext, 'candidates' | 'affordable' | 'costs' | 'monitor'>) {
    this.open = context.candidates.slice();
  }

  has(node: number): boolean {
    return this.open[node] === 1 && (this.context.affordable?.(node) ?? true);
  }

  get empty(): boolean {
    for (let node = 0; node < this.open.length; node++) if (this.has(node)) return false;
    return true;
  }

  nodes(): number[] {
    const nodes: number[] = [];
    for (let node = 0; node < this.open.length; node++) if (this.has(node)) nodes.push(node);
    return nodes;
  }

  /** The node of highest score, the first of equal ones. The pool must not be empty. */
  best(score: Score, tie: number = TIE): number {
    let best = -1;
    let toBeat = -Infinity;
    for (let node = 0; node < this.open.length; node++) {
      if (node % 4096 === 0) this.context.monitor.checkpoint();
      if (!this.has(node)) continue;
      const value = score(node, toBeat);
      if (best < 0) best = node;
      if (!(value > toBeat)) continue;
      best = node;
      toBeat = value + tie * Math.abs(value);
    }
    return best;
  }

  takeBest(score: Score, tie?: number): number {
    const best = this.best(score, tie);
    this.open[best] = 0;
    return best;
  }

  /** As `takeBest`, by gain over cost. */
  takeBestGain(gain: (node: number) => number): number {
    const { costs } = this.context;
    return this.takeBest(costs ? (node) => gain(node) / costs[node] : gain);
  }
}

/** Yields the nodes of a list that was settled beforehand, passing over those that have become too dear. */
export function* inOrder({ affordable }: SamplingContext, nodes: Iterable<number>): Picks {
  for (const node of nodes) if (affordable?.(node) ?? true) yield { node };
}

/** The candidates by descending score. Single precision makes ties of scores that differ only by rounding. */
export function byDescendingScore(context: SamplingContext, scores: Float64Array): Picks {
  const largest = scores.reduce((most, score) => Math.max(most, score), 0) || 1;
  const rounded = new Float32Array(scores.map((score) => score / largest));
  return inOrder(
    context,
    new Pool(context).nodes().sort((a, b) => rounded[b] - rounded[a]),
  );
}
