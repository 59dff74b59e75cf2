import * as z from 'zod';
import { SondeError } from '../../errors';
import { analyseSearch, type SearchAnalysis } from '../../inference/search';
import { typicalPicks } from '../../sampling/cover/typical';
import { followAnswers } from '../../sampling/follow-answers';
import type { Query } from '../../sampling/problem';
import { sequentialSampler, type SamplingContext } from '../../sampling/sequential';

/**
 * The first few positives may be unlike the rest. While they lead to no more, every other pick looks elsewhere. That
 * pays only on real links: the hubs of a graph of similar texts are no likelier than other texts.
 */
const COLD = { found: 5, checksEach: 8 };

/** Covers the graph until it meets a positive, and from then on takes the likeliest. A pick's gain is then its chance. */
export const positives = sequentialSampler({
  id: 'positives',
  title: 'Search around the positives',
  adaptive: true,
  honours: ['costs', 'importances'],
  parameters: z.object({}),
  picks(context) {
    const { model, checked, positiveClass, monitor } = context;
    if (positiveClass === undefined && checked.some(({ label }) => label !== undefined)) {
      throw new SondeError('invalid-input', 'Choose the class that counts as positive.');
    }
    return followAnswers(context, (labels, taken, recent) => {
      const found = labels.filter(({ label }) => label === positiveClass).length;
      // Rare positives are seldom typical in their attributes, and are met sooner among the well-linked nodes.
      const exploring = typicalPicks(context, taken, { views: [], shares: [] });
      if (found === 0) return { picks: exploring };
      const analysis = analyseSearch(model, labels, positiveClass!, monitor, recent);
      const following = likeliest(context, analysis);
      const isCold = !model.covariates.linksAreMade && found < COLD.found && labels.length >= COLD.checksEach * found;
      const turns = taken.length % 2 === 0 ? [exploring, following] : [following, exploring];
      return { fit: analysis.fit, picks: isCold ? inTurns(turns) : following };
    });
  },
});

function* inTurns(sources: readonly Iterator<Query, void>[]): Generator<Query, void> {
  for (let turn = 0; ; turn++) {
    const { value } = sources[turn % sources.length].next();
    if (!value) return;
    yield value;
  }
}

function* likeliest(
  { pool, importances }: SamplingContext,
  { scores, chanceOf }: SearchAnalysis,
): Generator<Query, void> {
  const chances = scores.map(chanceOf);
  while (!pool.empty) {
    const node = pool.bestGain((candidate) => chances[candidate] * (importances?.[candidate] ?? 1));
    yield { node, gain: chances[node] };
  }
}
