import { multiply } from '../linalg/sparse';
import type { Monitor } from '../monitor';
import type { ClassField } from './class-field';
import type { Scores } from './class-scores';
import { TopClasses } from './ranking';

/** A row of the median length casts 1 / (1 + this) of a full vote. */
const HESITATION = 0.5;
const ROUNDS = 3;
const NEIGHBOURS_SHARE = 0.9;
const MEDIAN_SAMPLE = 2000;

/** The median size among the rows with a choice of classes, from an even sample of them; 0 if there is none. */
export function typicalSize({ choices }: Scores, sizes: Float64Array): number {
  let count = 0;
  for (let row = 0; row < choices.length; row++) if (choices[row] > 1) count++;
  const stride = Math.ceil(count / MEDIAN_SAMPLE);
  const sample: number[] = [];
  for (let row = 0, seen = 0; row < choices.length; row++) {
    if (choices[row] > 1 && seen++ % stride === 0) sample.push(sizes[row]);
  }
  return new Float64Array(sample).sort()[sample.length >> 1] ?? 0;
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

/**
 * A few rounds of votes ← (1 − a) · own + a · the weighted mean of the neighbours'. Classes go one at a time, in
 * O(edges) each, so that only the leading ones are ever stored.
 */
export function poolVotes(
  { model, degrees }: ClassField,
  own: TopClasses,
  classes: number,
  monitor: Monitor,
): TopClasses {
  const { rows, width } = own;
  const pooled = new TopClasses(rows, width);
  const start = new Float64Array(rows);
  const listed = new Uint8Array(rows);
  const buffers = [new Float64Array(rows), new Float64Array(rows)];
  for (let label = 0; label < classes; label++) {
    monitor.checkpoint();
    start.fill(0);
    listed.fill(0);
    for (let at = own.classes.indexOf(label); at >= 0; at = own.classes.indexOf(label, at + 1)) {
      const node = Math.floor(at / width);
      start[node] = own.scores[at];
      listed[node] = 1;
    }
    let votes = start;
    for (let round = 0; round < ROUNDS; round++) {
      const next = buffers[round % 2];
      multiply(model.graph, votes, next);
      for (let node = 0; node < rows; node++) {
        next[node] = (1 - NEIGHBOURS_SHARE) * start[node] + (NEIGHBOURS_SHARE * next[node]) / (degrees[node] || 1);
      }
      votes = next;
    }
    for (let node = 0; node < rows; node++) if (votes[node] > 0 || listed[node]) pooled.offer(node, label, votes[node]);
  }
  return pooled;
}
