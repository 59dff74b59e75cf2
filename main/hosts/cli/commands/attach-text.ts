import { formatCount, formatNumber, formatPercent } from '../../../../core/numbers';
import type { Prediction, TrainingReport } from '../../../../core/contract/arrivals';
import { listSome } from '../../../../core/wording';
import type { Output } from '../output';
import { table } from '../table';

const rounded = (value: number | null | undefined): number | undefined =>
  value === null || value === undefined ? undefined : Number(value.toPrecision(4));

/** Prints how training went and how each method scored, with `more` beside them in JSON. */
export function printTraining(output: Output, { source, fit, evaluation }: TrainingReport, more: object = {}): void {
  [...source.notes, ...fit.warnings].forEach((warning) => output.warn(warning));

  const { counts, results, density, metric, level, halfWidth, coverage } = evaluation;
  const attributes = source.attributes.map(({ name }) => name);
  output.result({ ...more, ...evaluation, violins: undefined, source: { ...source, attributes }, fit }, () => {
    const unit = counts.users ? `ratings by ${formatCount(counts.users, 'user')}` : 'nodes';
    const [existing, training, test] = [counts.existing, counts.training, counts.test].map((count) =>
      formatNumber(count),
    );
    const header = ['method', `validation ${metric.toUpperCase()}`, 'MAE', 'RMSE', ...density.groups];
    const rows = results.map(({ title, validation, mae, rmse, maeByDensity }) => [
      title,
      ...[validation, mae, rmse, ...maeByDensity].map(rounded),
    ]);
    const interval = `${formatPercent(level)} intervals are ±${formatNumber(halfWidth)}`;
    return [
      `Predicting ${source.value} from ${existing} existing, ${training} training and ${test} test ${unit}.`,
      `Attributes: ${attributes.join(', ') || 'none'}.${source.time ? ` Order of arrival: ${source.time}.` : ''}`,
      ...(rows.length > 0
        ? ['', table(header, rows), '', `The last columns give MAE by ${density.measure.toLowerCase()}.`]
        : []),
      evaluation.verdict,
      halfWidth === null
        ? 'There are too few training arrivals for intervals.'
        : `${interval}${coverage === null ? '' : `, and hold ${formatPercent(coverage)} of the test values`}.`,
    ].join('\n');
  });
}

export function predictionsText(predictions: readonly Prediction[]): string {
  const rated = predictions.some(({ user }) => user !== undefined);
  const header = [
    'id',
    ...(rated ? ['user'] : []),
    'prediction',
    'low',
    'high',
    'mean',
    'median',
    'predictor',
    'likely links',
  ];
  const rows = predictions.map(({ id, title, user, value, interval, mean, median, predictor, links }) => [
    ...(rated ? [title ?? id, user] : [id]),
    ...[value, interval?.[0], interval?.[1], mean, median].map(rounded),
    predictor,
    links
      .slice(0, 4)
      .map(({ name }) => name)
      .join(' | '),
  ]);
  const noted = new Map<string, Set<string>>();
  for (const { id, title, note } of predictions)
    if (note) noted.set(note, (noted.get(note) ?? new Set()).add(title ?? id));
  const notes = [...noted].slice(0, 5).map(([note, names]) => `${listSome([...names], 3, String)}: ${note}`);
  return [table(header, rows), ...notes].join('\n');
}
