import type { Graph } from '../graph/graph';
import type { Monitor } from '../monitor';
import type { Scores } from './class-scores';
import { TopClasses } from './ranking';

/** A row of the median length casts 1 / (1 + this) of a full vote. */
const HESITATION = 0.5;
const ROUNDS = 3;
const NEIGHBOURS_SHARE = 0.9;
const MEDIAN_SAMPLE = 2000;

/** The median of the positive entries, from an even sample of them; 0 if there is none. */
export function typicalSize(sizes: Float64Array): number {
  const positive = sizes.filter((size) => size > 0);
  const stride = Math.ceil(positive.length / MEDIAN_SAMPLE);
  const sample = positive.filter((_, at) => at % stride === 0).sort();
  return sample[sample.length >> 1] ?? 0;
}

/**
 * Turns scores into votes, in place. Raw scores are far larger beside a label or in a remote branch than in the core
 * of a graph, without being that much surer, so each row is brought to about unit length. Its last listed class is
 * moved to 0, which is where all unlisted ones stand.
 */
export function castVotes({ top, lengths }: Scores, typicalLength: number): void {
  const { scores, width } = top;
  for (let row = 0; row < top.rows; row++) {
    const first = row * width;
    const end = first + top.length(row);
    const last = scores[end - 1];
    const unit = lengths[row] + HESITATION * typicalLength || 1;
    for (let at = first; at < end; at++) scores[at] = (scores[at] - last) / unit;
  }
}

/** A few rounds of votes ← (1 − a) · own + a · the weighted mean of the neighbours', in O(edges · width) each. */
export function poolVotes(
  graph: Graph,
  degrees: Float64Array,
  own: TopClasses,
  classes: number,
  monitor: Monitor,
): TopClasses {
  const { offsets, indices, values } = graph;
  const { rows, width } = own;
  const totals = new Float64Array(classes);
  const listedFor = new Int32Array(classes);
  const listed = new Int32Array(classes);
  let votes = own;
  for (let round = 0; round < ROUNDS; round++) {
    const pooled = new TopClasses(rows, width);
    listedFor.fill(-1);
    for (let node = 0; node < rows; node++) {
      if (node % 65536 === 0) monitor.checkpoint();
      if (own.classes[node * width] < 0) continue;
      let count = 0;
      // The step before the node's first edge stands for the node itself.
      for (let edge = offsets[node] - 1; edge < offsets[node + 1]; edge++) {
        const isSelf = edge < offsets[node];
        const from = isSelf ? own : votes;
        const first = (isSelf ? node : indices[edge]) * width;
        const weight = isSelf ? 1 - NEIGHBOURS_SHARE : (NEIGHBOURS_SHARE * values[edge]) / degrees[node];
        for (let at = first; at < first + width && from.classes[at] >= 0; at++) {
          const label = from.classes[at];
          if (listedFor[label] !== node) {
            listedFor[label] = node;
            listed[count++] = label;
            totals[label] = 0;
          }
          totals[label] += weight * from.scores[at];
        }
      }
      for (let place = 0; place < count; place++) pooled.offer(node, listed[place], totals[listed[place]]);
    }
    votes = pooled;
  }
  return votes;
}
