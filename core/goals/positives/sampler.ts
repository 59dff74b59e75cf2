import * as z from 'zod';
import { SondeError } from '../../errors';
import type { Label } from '../../inference/class-analysis';
import { BASE_RATE, positiveChances } from '../../inference/positive-chances';
import { around, Explorer, type Prospect } from '../../sampling/classes/explorer';
import { sequentialSampler } from '../../sampling/sequential';

/** A rare class hides in a small community, so the pool is wide, and a region that has been visited counts as done. */
const EXPLORATION = { pool: { hubs: 100, spread: 600 }, saturation: 0.75 };
/** Below this chance of a positive, exploring is the better bet. */
const LEAST_CHANCE = 0.05;

/**
 * Searches around the positives found so far, and explores the graph while there is none, or while no node is likely
 * enough to be one. A pick's gain is its chance of being positive, cautiously put.
 */
export const positives = sequentialSampler({
  id: 'positives',
  title: 'Search around the positives',
  adaptive: true,
  honours: ['costs', 'importances'],
  parameters: z.object({}),
  *picks(context) {
    const { checked, positiveClass, monitor } = context;
    if (positiveClass === undefined && checked.some(({ label }) => label !== undefined)) {
      throw new SondeError('invalid-input', 'Choose the class that counts as positive.');
    }
    const explorer = new Explorer(context, EXPLORATION);
    const labels: Label[] = [];
    let chances: Float64Array | undefined;
    const record = (node: number, label: number | undefined): void => {
      if (label === undefined) return;
      labels.push({ node, label });
      chances = undefined;
    };
    for (const { node, label } of checked) record(node, label);

    for (;;) {
      chances ??= positiveChances(explorer.cache.field, labels, { positiveClass, baseRate: BASE_RATE, caution: 1 });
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
