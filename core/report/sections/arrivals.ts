import type { MethodScore, Prediction } from '../../attachment/results';
import { convergenceChart, violinChart } from '../../charts/arrivals';
import { formatCount, formatPercent } from '../../numbers';
import { isModelStale, type SavedModel } from '../../project/arrivals';
import { factList, figure, heading, notice, paragraph, prose, strong, table } from '../blocks';
import type { Block, ColumnOf, Figure, Optional } from '../blocks';
import type { Material } from '../material';
import { chartPicture } from '../pictures';
import { defineSection } from '../section';
import { describeTarget, describeTraining, describeTrust, staleModelNotice, verdictOf } from '../summary/arrivals';
import { columnFormat, inTable, listOf, number } from '../wording';

export const arrivals = defineSection({
  id: 'arrivals',
  title: 'New arrivals',
  description: 'Each attachment model: its errors beside the baselines, its convergence and its predictions.',
  lacks: ({ document }) => document.arrivals.models.length === 0 && 'Train a model for new arrivals first.',
  isStale: ({ document }) => document.arrivals.models.some((model) => isModelStale(document, model)),
  write: (material) => ({
    illustration: violins(material.document.arrivals.models.at(-1)!),
    blocks: material.document.arrivals.models.flatMap((model, at) =>
      describeModel(material, model, material.forecasts[at]),
    ),
  }),
});

function describeModel(material: Material, model: SavedModel, predictions: readonly Prediction[]): Optional<Block>[] {
  const { evaluation, source, name } = model;
  const several = material.document.arrivals.models.length > 1;
  const subheading = (title: string): Block => heading(several ? `${inTable(name)}: ${title.toLowerCase()}` : title);
  const attributes = source.attributes.map((attribute) => attribute.name);
  return [
    several && heading(inTable(name)),
    staleModelNotice(material, model),
    paragraph(
      `The model predicts ${describeTarget(model)}.`,
      describeTraining(model),
      attributes.length > 0 && `A newcomer can be described by ${listOf(attributes, 8)}.`,
      ...source.notes,
    ),
    paragraph(verdictOf(model), describeTrust(model)),
    evaluation.results.length > 0 && scoreTable(model),
    violins(model, 'The dot is the median, and the bar the middle half.'),
    ...(predictions.length > 0 ? [subheading('Predictions'), ...predictionTable(model, predictions)] : []),
    subheading('How newcomers attach'),
    ...attachment(model),
  ];
}

function violins({ evaluation }: SavedModel, detail = ''): Optional<Figure> {
  if (evaluation.violins.length === 0) return undefined;
  const errors = evaluation.counts.users ? 'each user’s mean absolute error' : 'the absolute errors';
  const caption = `The spread of ${errors}: a shape is wide where errors are common, so lower is better. ${detail}`;
  return figure(
    caption.trim(),
    chartPicture((theme) => violinChart(evaluation, theme), 240),
  );
}

function scoreTable({ evaluation }: SavedModel): Block {
  const { results, winner, density, metric } = evaluation;
  const groups = density.groups.length > 1 ? density.groups : [];
  const format = columnFormat([results[0].mae + 1e-12]);
  const column = (title: string, value: (score: MethodScore) => number | null): ColumnOf<MethodScore> => ({
    title,
    numeric: true,
    cell(score) {
      const error = value(score);
      return error === null || Number.isNaN(error) ? undefined : format(error);
    },
  });
  const caption =
    'Errors on the test arrivals; lower is better. MAE is the mean absolute error, and RMSE the root mean square error, which weighs large misses more. ' +
    `The default was chosen by its ${metric.toUpperCase()} in validation, without a look at the test.` +
    (groups.length > 0 ? ` The last ${groups.length} columns split the MAE by ${density.measure.toLowerCase()}.` : '');
  return table(caption, results, [
    {
      title: 'Predictor',
      cell: ({ method, title }) => (method === 'default' ? strong(`${title}: ${winner}`) : title),
    },
    column('MAE', ({ mae }) => mae),
    column('RMSE', ({ rmse }) => rmse),
    column('Validation', ({ validation }) => validation),
    ...groups.map((group, at) => column(group.replace(' (', '\n('), ({ maeByDensity }) => maeByDensity[at])),
  ]);
}

function predictionTable(
  { forecast, admitted, evaluation }: SavedModel,
  predictions: readonly Prediction[],
): Optional<Block>[] {
  const { count } = forecast!;
  const format = columnFormat(
    predictions.map(({ value, interval }) => (interval ? interval[1] - interval[0] + 1e-9 : value)),
  );
  const which =
    predictions.length < count
      ? `The first ${predictions.length} of ${formatCount(count, 'prediction')}`
      : 'The latest predictions';
  const notes = [...new Set(predictions.map(({ note }) => note))].filter(Boolean).slice(0, 3);
  const likeliest = ({ links }: Prediction): string | undefined =>
    listOf(
      links.slice(0, 2).map(({ name }) => name),
      2,
    ) || undefined;
  return [
    forecast!.admitted !== admitted.length &&
      notice('Stale', 'Arrivals have been admitted since these predictions were made.'),
    table(`${which}, beside the plain mean and median.`, predictions, [
      { title: 'Newcomer', cell: ({ id, title }) => inTable(title ?? id) },
      { title: 'User', cell: ({ user }) => user && inTable(user) },
      { title: 'Prediction', numeric: true, cell: ({ value }) => strong(format(value)!) },
      {
        title: `${formatPercent(evaluation.level)} interval`,
        numeric: true,
        cell: ({ interval }) => interval?.map(format).join(' to '),
      },
      { title: 'Mean', numeric: true, cell: ({ mean }) => format(mean) },
      { title: 'Median', numeric: true, cell: ({ median }) => format(median) },
      { title: 'Likeliest links', cell: likeliest },
    ]),
    notes.length > 0 && paragraph(...notes),
  ];
}

function attachment({ fit, evaluation }: SavedModel): Optional<Block>[] {
  const { traced, gap, muP, convexityBound } = fit;
  const convex = muP >= convexityBound * (1 - 1e-9);
  const nearness = gap === null ? '' : `, within ${formatPercent(Math.max(0.001, gap))} of the least possible`;
  const caption =
    traced === 'cost'
      ? 'Convergence: the cost after each step of the descent.'
      : 'Convergence: a lower bound on the cost climbs towards the cost that was reached. Where they meet, no better fit exists.';
  return [
    paragraph(
      'The model gives each existing node a chance of linking to a newcomer, and a weight for that link.',
      `With nothing known of the newcomer, it expects ${number(fit.expectedLinks)} links and predicts one constant, ${number(fit.prediction)}.`,
      evaluation.counts.users && 'Each user has such a model, and these figures are their means.',
    ),
    factList([
      ['Cost reached', number(fit.cost) + nearness],
      [
        'Squared error of a draw',
        `${number(fit.squaredBias)} from bias, ${number(fit.valueVariance)} from the spread of values, ${number(fit.attachmentVariance)} from random links`,
      ],
      ['Pulls', prose`$mu_p$ = ${number(muP)} and $mu_w$ = ${number(fit.muW)}`],
      [
        'Convexity',
        prose`${convex ? 'Assured' : 'Not assured'}: the cost is convex in $p$ once $mu_p$ reaches ${number(convexityBound)}`,
      ],
      ['Filter taps', fit.filter.map((tap) => number(tap)).join(', ')],
    ]),
    fit.trace.length > 1 &&
      figure(
        caption,
        chartPicture((theme) => convergenceChart(fit, theme), 170),
      ),
  ];
}
