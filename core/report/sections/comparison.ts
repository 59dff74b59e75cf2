import { calibrationChart } from '../../charts/calibration';
import { comparisonCurves } from '../../charts/comparison-curves';
import { confusionChart, overlapChart } from '../../charts/comparison-grids';
import { goals } from '../../goals';
import type { MethodResult } from '../../project/comparison';
import { describeComparison, leadingMethod, methodColumns, ranked } from '../../workflows/evaluate/wording';
import type { SavedComparison } from '../../project/evaluate';
import { isComparisonStale } from '../../project/staleness';
import { figure, notice, paragraph, present, strong, table, type Block, type Optional, type Text } from '../blocks';
import type { Topic } from '../material';
import { chartPicture } from '../pictures';
import { defineSection } from '../section';
import { checks, inSentence, nodes, quoted } from '../wording';

type Method = MethodResult<string>;

const STALE =
  'The graph, the settings or the truth have changed since this comparison was run. It is shown as it was then.';

function isStale({ document, question }: Topic): boolean {
  const saved = question.evaluate.comparison;
  return !!saved && isComparisonStale(document, question, saved);
}

export const comparison = defineSection({
  id: 'comparison',
  title: 'Comparison of methods',
  description: 'How the picks score against random ones and other methods, where the truth is known.',
  lacks: ({ question }) => !question.evaluate.comparison && 'Compare methods first.',
  isStale,
  write(material) {
    const saved = material.question.evaluate.comparison!;
    const { goal, methods, known, settings, notes, overlap } = saved;
    const truth = settings.truth === undefined ? 'the checks made so far' : `the column ${quoted(settings.truth)}`;
    const banded = methods.some(({ draws }) => draws > 1);
    const bands = banded ? ` A band is one standard deviation to either side, over ${settings.draws} draws.` : '';
    return {
      estimated: methods.some(({ exact }) => !exact),
      blocks: [
        isStale(material) && notice('Stale', STALE),
        paragraph(
          `The true answers of ${nodes(known)} are known from ${truth}, so the work can be simulated.`,
          'Each method chose its checks and saw the answers to those alone.',
          goals[goal].search
            ? 'It is scored by the positives that it found.'
            : 'It is scored on the nodes that it did not check.',
          ...notes,
        ),
        paragraph(describeComparison(saved, material.question.label.conclusions?.unit)),
        figure(
          `${goals[goal].score.title} against the number of checks.${bands}`,
          chartPicture(
            (theme) => comparisonCurves(methods, goals[goal].score, theme),
            Math.min(600, Math.max(220, 24 * methods.length)),
          ),
        ),
        scoreTable(saved),
        diagnostics(saved),
        overlap.titles.length > 2 &&
          figure(
            'The share of picks that each pair of methods has in common.',
            chartPicture((theme) => overlapChart(overlap, theme), Math.min(420, 90 + 26 * overlap.titles.length), 0.75),
          ),
      ],
    };
  },
});

function scoreTable(saved: SavedComparison): Block {
  const name = ({ title, exact, role }: Method): Text => [
    role === 'default' ? strong(title) : title,
    exact ? '' : ' (estimated)',
  ];
  return table(`The methods with a budget of ${checks(saved.budgets.at(-1)!)}, best first.`, ranked(saved), [
    { title: 'Method', cell: name },
    ...methodColumns(saved).map(({ title, text }) => ({ title, numeric: true, cell: text })),
  ]);
}

function diagnostics(saved: SavedComparison): Optional<Block> {
  const { confusion, calibration, title } = leadingMethod(saved);
  const classes = saved.classes.map(inSentence);
  const height = classes.length > 4 ? 260 : 190;
  const pictures = present([
    confusion && chartPicture((theme) => confusionChart({ classes, confusion }, theme), height, 0.56),
    calibration?.length && chartPicture((theme) => calibrationChart(calibration, theme), height, 0.41),
  ]);
  const captions = present([
    confusion && 'which classes it takes for which, with the right answers on the diagonal',
    calibration?.length &&
      'how often it is right against how sure it claims to be, where honest probabilities lie on the dashed line',
  ]);
  return pictures.length > 0 && figure(`A closer look at ${title}: ${captions.join('; and ')}.`, ...pictures);
}
