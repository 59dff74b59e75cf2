import * as z from 'zod';
import { SondeError } from '../../errors';
import { analyseSearch, type SearchAnalysis } from '../../inference/search';
import { typicalPicks } from '../../sampling/cover/typical';
import { followAnswers } from '../../sampling/follow-answers';
import type { Query } from '../../sampling/problem';
import { sequentialSampler, type SamplingContext } from '../../sampling/sequential';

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
      if (labels.some(({ label }) => label === positiveClass)) {
        const analysis = analyseSearch(model, labels, positiveClass!, monitor, recent);
        return { fit: analysis.fit, picks: likeliest(context, analysis) };
      }
      // Rare positives are seldom typical in their attributes, and are met sooner among the well-linked nodes.
      return { picks: typicalPicks(context, taken, { views: [], shares: [] }) };
    });
  },
});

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
