import { followGraph, sharpnessFor } from '../../inference/calibration';
import type { ClassAnalysis } from '../../inference/class-analysis';
import { around, type Explorer, type Prospect } from './explorer';

/** No vote makes a node surer than this. */
const MOST_CERTAINTY = 0.95;
/** The share of a node's doubt that a check turns into nodes put right: much of it belongs to no class in particular. */
const DOUBT_WORTH = 0.3;
/** An awaited answer removes this share of each neighbour's doubt, and besides that its share of the neighbour's links. */
const NEIGHBOUR_RELIEF = 0.25;

/** Each node's chance of being wrong, and the node whose check would put most right in its own neighbourhood. */
export class Doubts {
  readonly of: Float64Array;
  /** Doubts only fall, so old scores are upper bounds. */
  private readonly bounds: Float64Array;

  constructor(
    private readonly explorer: Explorer,
    { votes, calibration }: ClassAnalysis,
  ) {
    const { rows, width } = votes.top;
    // Not the fitted sharpness, which a run of doubtful picks would lower, and so call for more of them.
    const rule = { sharpness: sharpnessFor(calibration.shares.length) };
    const chances = new Float64Array(width);
    this.of = new Float64Array(rows);
    for (let node = 0; node < rows; node++) {
      if (votes.choices[node] === 0) continue;
      followGraph(votes, node, rule, chances);
      this.of[node] = 1 - MOST_CERTAINTY * (1 - calibration.unseen) * chances[0];
    }
    for (const node of explorer.open.taken) this.of[node] = 0;
    this.bounds = new Float64Array(rows);
    for (let node = 0; node < rows; node++) this.bounds[node] = this.score(node);
  }

  /** Lowers the doubt around a node that will be checked, so that the next picks go elsewhere. */
  anticipate(node: number): void {
    const { model, degrees } = this.explorer.cache.field;
    const { offsets, indices, values } = model.graph;
    this.of[node] = 0;
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      this.of[indices[at]] *= Math.max(0, 1 - NEIGHBOUR_RELIEF - values[at] / degrees[indices[at]]);
    }
  }

  best(): Prospect | undefined {
    const { bounds } = this;
    for (;;) {
      let node = 0;
      for (let other = 1; other < bounds.length; other++) if (bounds[other] > bounds[node] * (1 + 1e-9)) node = other;
      if (bounds[node] < 0) return undefined;
      const score = this.score(node);
      if (score === bounds[node]) return { node, score, take: () => around(this.explorer.cache.field, node) };
      bounds[node] = score;
    }
  }

  /** A doubtful node puts itself right, and takes along the doubtful neighbours as far as they lean on it. */
  private score(node: number): number {
    const { open, cache, context } = this.explorer;
    if (!open.has(node)) return -1;
    const { importances, costs } = context;
    const { model, degrees } = cache.field;
    const { offsets, indices, values } = model.graph;
    let affected = importances?.[node] ?? 1;
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      const neighbour = indices[at];
      affected += ((importances?.[neighbour] ?? 1) * this.of[neighbour] * values[at]) / degrees[neighbour];
    }
    return (DOUBT_WORTH * this.of[node] * affected) / (costs?.[node] ?? 1);
  }
}
