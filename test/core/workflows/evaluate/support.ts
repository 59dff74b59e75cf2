import { graphFromEnds } from '../../../../core/graph/generators';
import { createRandom } from '../../../../core/random';
import { range } from '../../sampling/baselines/support';

/** Equal communities, each a ring with chords, and a few links between them. Node v is in community ⌊v / size⌋. */
export function communities(count, size, seed = 0) {
  const random = createRandom(seed);
  const labels = Float64Array.from(range(count * size), (node) => Math.floor(node / size));
  const ends = [];
  for (const node of range(count * size)) {
    ends.push(node, labels[node] * size + ((node + 1) % size));
    for (const other of range(node))
      if (random() < (labels[node] === labels[other] ? 4 : 0.15) / size) ends.push(node, other);
  }
  return { graph: graphFromEnds(count * size, ends), labels, ends };
}

export function experimentOf(goal, labels, rest = {}) {
  const classes = goal === 'values' ? [] : ['a', 'b', 'c'];
  const positiveClass = goal === 'positives' ? 1 : undefined;
  return {
    goal,
    truth: { labels, classes },
    positiveClass,
    methods: ['default', 'random'],
    budgets: [3, 8],
    draws: 3,
    seed: 0,
    ...rest,
  };
}
