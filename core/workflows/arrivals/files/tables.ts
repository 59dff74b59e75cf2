import type { Evaluation, NodeAttachment, Prediction } from '../../../attachment/results';
import type { OutputTable } from '../../../formats/writers/table';

export function predictionsTable(predictions: readonly Prediction[]): OutputTable {
  const rated = predictions.some(({ user }) => user !== undefined);
  const figures = [
    'prediction',
    'low',
    'high',
    'plain mean',
    'plain median',
    'attachment variance',
    'residual variance',
  ];
  return {
    header: ['id', ...(rated ? ['title', 'user'] : []), ...figures, 'predictor', 'likely links', 'note'],
    rows: predictions.map(
      ({ id, title, user, value, interval, mean, median, predictor, links, note, ...variances }) => [
        ...(rated ? [id, title ?? id, user] : [id]),
        ...[
          value,
          interval?.[0],
          interval?.[1],
          mean,
          median,
          variances.attachmentVariance,
          variances.residualVariance,
        ],
        ...[predictor, links.map(({ name }) => name).join(' | '), note],
      ],
    ),
  };
}

export function resultsTable({ results, density, metric, winner }: Evaluation): OutputTable {
  return {
    header: [
      'method',
      'title',
      `validation ${metric.toUpperCase()}`,
      'MAE',
      'RMSE',
      ...density.groups.map((group) => `MAE ${group}`),
    ],
    rows: results.map(({ method, title, validation, mae, rmse, maeByDensity }) => {
      return [method, method === 'default' ? winner : title, validation, mae, rmse, ...maeByDensity];
    }),
  };
}

export function attachmentTable({ ids, p, w }: NodeAttachment): OutputTable {
  return {
    header: ['id', 'p', 'w'],
    rows: ids.map((id, node) => [id, p[node], w[node]]),
  };
}
