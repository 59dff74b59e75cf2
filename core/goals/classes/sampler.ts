import * as z from 'zod';
import {
  analyseClasses,
  classViews,
  numberClasses,
  type ClassAnalysis,
  type Label,
} from '../../inference/class-analysis';
import { fitLabels } from '../../inference/label-fit';
import { rowAt } from '../../linalg/dense';
import { typicalPicks } from '../../sampling/cover/typical';
import { followAnswers } from '../../sampling/follow-answers';
import { sequentialSampler } from '../../sampling/sequential';

/** Fewer answers say too little about where the doubt lies, unless they are this share of the graph. */
const ENOUGH_ANSWERS = { count: 20, share: 0.05 };
/** Fewer answers leave the views' weights as they are. */
const FEWEST_TO_WEIGH = 6;
const DOUBT = { least: 0.02, decay: 3 };

/** Covers the nodes until there are enough answers, and from then on covers the doubtful ones. */
export const classes = sequentialSampler({
  id: 'classes',
  title: 'Cover, then follow the answers',
  adaptive: true,
  honours: ['costs', 'importances'],
  parameters: z.object({}),
  picks(context) {
    const { model, monitor } = context;
    const views = model.cached(classViews, monitor);
    const enough = Math.min(ENOUGH_ANSWERS.count, ENOUGH_ANSWERS.share * model.size);
    return followAnswers(context, (labels: readonly Label[], taken, recent) => {
      if (labels.length < enough) {
        const { numbered } = numberClasses(model, labels.length < FEWEST_TO_WEIGH ? [] : labels);
        const fit = recent ?? fitLabels(model, views, numbered, monitor);
        return { fit, picks: typicalPicks(context, taken, { views, shares: fit.shares }) };
      }
      const analysis = analyseClasses(model, labels, 'default', monitor, recent);
      const { fit } = analysis;
      const doubt = analysis.labelOf.length > 1 ? doubtOf(analysis) : undefined;
      return { fit, picks: typicalPicks(context, taken, { views, shares: fit!.shares, doubt }) };
    });
  },
});

/** Falls with the margin between the two best votes. A fitted temperature would make doubtful picks call for more. */
function doubtOf({ votes }: ClassAnalysis): (node: number) => number {
  return (node) => {
    const [best, next] = rowAt(votes, node).toSorted().reverse();
    return DOUBT.least + Math.exp(-DOUBT.decay * (best - next));
  };
}
