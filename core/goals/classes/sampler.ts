import { argmax } from '../../linalg/largest';
import { sum } from '../../linalg/vectors';
import * as z from 'zod';
import {
  analyseClasses,
  classViews,
  numberClasses,
  type ClassAnalysis,
  type Label,
} from '../../inference/class-analysis';
import { findCarriers } from '../../graph/hubs';
import { fitLabels } from '../../inference/label-fit';
import { rowAt } from '../../linalg/dense';
import { typicalPicks } from '../../sampling/cover/typical';
import { followAnswers } from '../../sampling/follow-answers';
import { sequentialSampler } from '../../sampling/sequential';

/** Fewer answers say too little about where the doubt lies, unless they are this share of the graph. */
const ENOUGH_ANSWERS = { count: 25, share: 0.05 };
/** Fewer answers leave the views' weights as they are. */
const FEWEST_TO_WEIGH = 6;
/** Until a class has this many answers, it is too early to judge the model against guessing it. */
const FEWEST_TO_JUDGE = 4;
const LEAST_LEAD = 0.1;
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
    const shunned = findCarriers(model.graph);
    const enough = Math.min(ENOUGH_ANSWERS.count, ENOUGH_ANSWERS.share * model.size);
    return followAnswers(context, (labels: readonly Label[], taken, recent) => {
      const analysis =
        labels.length >= FEWEST_TO_JUDGE ? analyseClasses(model, labels, 'default', monitor, recent) : undefined;
      const fit = labels.length >= FEWEST_TO_WEIGH ? analysis?.fit : undefined;
      const { shares } = fit ?? fitLabels(model, views, numberClasses(model, []).numbered, monitor);
      const doubt = analysis && labels.length >= enough && analysis.labelOf.length > 1 ? doubtOf(analysis) : undefined;
      // Among carriers the lesser hubs may be no more typical, so the links must first prove their worth.
      const ordinary =
        analysis && Math.max(...analysis.numbered.counts) >= FEWEST_TO_JUDGE
          ? isGuessing(analysis)
          : shunned.size > 0 && shares[0] > 0.5;
      return { fit, picks: typicalPicks(context, taken, { views: views.all, shares, doubt, ordinary, shunned }) };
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

/**
 * The answers, each left out in turn, are foretold hardly better than by the commonest class. Typical and doubtful
 * nodes then mislead, since hubs may all be of one class and link every other. Ordinary ones show the classes' true
 * sizes, and are easier to foretell, so a false alarm ends itself.
 */
function isGuessing({ numbered: { classOf, counts }, heldOut: { positions, scores } }: ClassAnalysis): boolean {
  const commonest = argmax(Float64Array.from(counts));
  const leads = positions.map(
    (at, row) => Number(argmax(rowAt(scores, row)) === classOf[at]) - Number(commonest === classOf[at]),
  );
  return sum(leads) <= LEAST_LEAD * leads.length;
}
