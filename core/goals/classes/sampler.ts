import * as z from 'zod';
import { analyseClasses, type Label } from '../../inference/class-analysis';
import { Doubts } from '../../sampling/classes/doubt';
import { bestOf, Explorer, type Prospects } from '../../sampling/classes/explorer';
import { overturningNodes, prepareOverturning } from '../../sampling/classes/overturn';
import { sequentialSampler } from '../../sampling/sequential';

const POOL = { hubs: 200, spread: 200 };
/** Fewer answers say too little about where the doubt lies, unless they are this share of the graph. */
const ENOUGH_ANSWERS = { count: 25, share: 0.05 };

/** Over this many answers before that, an analyst's next pick also does a part of the work to come. */
const PREPARING_ANSWERS = 8;

/**
 * Where one class has this share of the answers, doubtful picks are mostly false alarms of the others. They would teach
 * the calibration to distrust every minority, so covering goes on.
 */
const DOMINANT_SHARE = 0.7;

/** What the present answers suggest. */
interface Outlook {
  readonly doubts: Doubts;
  readonly overturning: Prospects;
}

/**
 * Covers the graph until there are enough answers, with no class dominant, and from then on asks where an answer is
 * expected to put most nodes right. Without new answers it plans ahead, each pick allowing for those before it.
 */
export const classes = sequentialSampler({
  id: 'classes',
  title: 'Cover, then follow the answers',
  adaptive: true,
  honours: ['costs', 'importances'],
  parameters: z.object({}),
  *picks(context) {
    const { model, checked, costs, monitor } = context;
    const explorer = new Explorer(context, { pool: POOL });
    const enough = Math.min(ENOUGH_ANSWERS.count, ENOUGH_ANSWERS.share * model.size);
    const labels: Label[] = [];
    const awaited: number[] = [];
    let outlook: Outlook | undefined;

    const record = (node: number, label: number | undefined): void => {
      if (label === undefined) {
        awaited.push(node);
        outlook?.doubts.anticipate(node);
      } else {
        labels.push({ node, label });
        outlook = undefined;
      }
    };
    for (const { node, label } of checked) record(node, label);

    const prepared = 1 - (enough - labels.length) / (PREPARING_ANSWERS + 1);
    if (labels.length > 0 && prepared > 0 && prepared < 1) {
      prepareOverturning(
        explorer,
        labels.map(({ node }) => node),
        prepared,
      );
    }

    for (;;) {
      if (!outlook && labels.length >= enough && !hasDominantClass(labels)) {
        outlook = followAnswers(explorer, labels, awaited);
      }
      const best = outlook
        ? bestOf([outlook.overturning(), outlook.doubts.best(), explorer.entering()])
        : explorer.best();
      if (!best) return;
      const { node, score } = best;
      explorer.open.take(node);
      record(
        node,
        yield { node, gain: score * (costs?.[node] ?? 1), informs: best.take(), estimated: !explorer.exact },
      );
      monitor.checkpoint();
    }
  },
});

function hasDominantClass(labels: readonly Label[]): boolean {
  const counts = new Map<number, number>();
  for (const { label } of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return [...counts.values()].some((count) => count >= DOMINANT_SHARE * labels.length);
}

function followAnswers(explorer: Explorer, labels: readonly Label[], awaited: readonly number[]): Outlook {
  const { model, monitor } = explorer.context;
  const analysis = analyseClasses(model, labels, 'default', monitor);
  explorer.exact = analysis.exact;
  const doubts = new Doubts(explorer, analysis);
  for (const node of awaited) doubts.anticipate(node);
  return { doubts, overturning: overturningNodes(explorer, analysis, { doubts, awaited }) };
}
