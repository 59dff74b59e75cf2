import * as z from 'zod';
import { SondeError } from '../errors';
import type { ClassField } from '../inference/class-field';
import { multiply } from '../linalg/sparse';
import { addScaled } from '../linalg/vectors';
import { around, Explorer, type Prospect } from './classes-explorer';
import { defineSampler } from './sampler';

/** A rare class hides in a small community, so the pool is wide, and a region that has been visited counts as done. */
const EXPLORATION = { pool: { hubs: 200, spread: 500 }, saturation: 0.75 };
/** The chance of a positive far from any answer, and the chance below which exploring is the better bet. */
const BASE_RATE = 0.03;
const LEAST_CHANCE = 0.05;
/** The weight of the base rate against the answers: more at a node of low degree, where one link may be an accident. */
const SCEPTICISM = { always: 0.3, overDegree: 3 };

/**
 * Searches around the positives found so far, and explores the graph while there is none, or while no node is likely
 * enough to be one. A pick's gain is its chance of being positive.
 */
export const positives = defineSampler({
  id: 'positives',
  title: 'Search around the positives',
  goals: ['positives'],
  parameters: z.object({}),
  *picks(context) {
    const { model, checked, positiveClass, monitor } = context;
    if (positiveClass === undefined && checked.some(({ label }) => label !== undefined)) {
      throw new SondeError('invalid-input', 'Choose the class that counts as positive.');
    }
    const explorer = new Explorer(context, EXPLORATION);
    const positive = new Float64Array(model.size);
    const answered = new Float64Array(model.size);
    let chances: Float64Array | undefined;
    const record = (node: number, label: number | undefined): void => {
      if (label === undefined) return;
      positive[node] = Number(label === positiveClass);
      answered[node] = 1;
      chances = undefined;
    };
    for (const { node, label } of checked) record(node, label);

    for (;;) {
      chances ??= chancesOf(explorer.cache.field, positive, answered);
      const best = likeliest(explorer, chances) ?? explorer.best();
      if (!best) return;
      const { node } = best;
      explorer.open.take(node);
      record(node, yield { node, gain: chances[node], informs: best.take(), estimated: !explorer.exact });
      monitor.checkpoint();
    }
  },
});

function likeliest({ context, open, cache }: Explorer, chances: Float64Array): Prospect | undefined {
  const { importances, costs } = context;
  let [node, score] = [-1, 0];
  for (let other = 0; other < chances.length; other++) {
    if (chances[other] < LEAST_CHANCE || !open.has(other)) continue;
    const own = (chances[other] * (importances?.[other] ?? 1)) / (costs?.[other] ?? 1);
    if (own > score * (1 + 1e-9)) [node, score] = [other, own];
  }
  return node < 0 ? undefined : { node, score, take: () => around(cache.field, node) };
}

/** Each node's chance of being positive, from the answers that the first two steps of a random walk from it meet. */
function chancesOf({ model, degrees }: ClassField, positive: Float64Array, answered: Float64Array): Float64Array {
  const step = (x: Float64Array): Float64Array => {
    const stepped = multiply(model.graph, x);
    for (let node = 0; node < x.length; node++) stepped[node] /= degrees[node] || 1;
    return stepped;
  };
  const [chances, met] = [positive, answered].map((marks) => {
    const once = step(marks);
    addScaled(once, 1, step(once));
    return once;
  });
  for (let node = 0; node < chances.length; node++) {
    const scepticism = SCEPTICISM.always + SCEPTICISM.overDegree / (degrees[node] || 1);
    chances[node] = (chances[node] + scepticism * BASE_RATE) / (met[node] + scepticism);
  }
  return chances;
}
