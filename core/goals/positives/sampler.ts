import * as z from 'zod';
import { SondeError } from '../../errors';
import { classViews, numberClasses } from '../../inference/class-analysis';
import { fitLabels } from '../../inference/label-fit';
import { analyseSearch, type SearchAnalysis } from '../../inference/search';
import { typicalPicks } from '../../sampling/cover/typical';
import { followAnswers } from '../../sampling/follow-answers';
import type { Query } from '../../sampling/problem';
import { sequentialSampler, type SamplingContext } from '../../sampling/sequential';
import { neighboursOf } from '../../graph/graph';
import { MOST_INFORMED_SHOWN } from '../../sampling/cover/greedy';

/** Covers the nodes until it meets a positive, and from then on takes the likeliest. A pick's gain is then its chance. */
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
      const views = model.cached(classViews, monitor);
      const { shares } = fitLabels(model, views, numberClasses(model, []).numbered, monitor);
      return { picks: typicalPicks(context, taken, { views, shares }) };
    });
  },
});

function* likeliest(
  { model, pool, importances }: SamplingContext,
  { scores, chanceOf }: SearchAnalysis,
): Generator<Query, void> {
  const chances = scores.map(chanceOf);
  while (!pool.empty) {
    const node = pool.bestGain((candidate) => chances[candidate] * (importances?.[candidate] ?? 1));
    const neighbours = neighboursOf(model.graph, node);
    yield {
      node,
      gain: chances[node],
      informs: { count: neighbours.length + 1, nodes: [node, ...neighbours.subarray(0, MOST_INFORMED_SHOWN - 1)] },
    };
  }
}
