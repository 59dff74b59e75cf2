import type { Evaluation, NodeAttachment, Prediction } from '../../../attachment/results';
import { writeCsv } from '../../../formats/csv-writer';

export function predictionsCsv(predictions: readonly Prediction[]): Uint8Array {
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
  return writeCsv(
    ['id', ...(rated ? ['title', 'user'] : []), ...figures, 'predictor', 'likely links', 'note'],
    predictions.map(({ id, title, user, value, interval, mean, median, predictor, links, note, ...variances }) => [
      ...(rated ? [id, title ?? id, user] : [id]),
      ...[value, interval?.[0], interval?.[1], mean, median, variances.attachmentVariance, variances.residualVariance],
      ...[predictor, links.map(({ name }) => name).join(' | '), note],
    ]),
  );
}

export function resultsCsv({ results, density, metric, winner }: Evaluation): Uint8Array {
  return writeCsv(
    [
      'method',
      'title',
      `validation ${metric.toUpperCase()}`,
      'MAE',
      'RMSE',
      ...density.groups.map((group) => `MAE ${group}`),
    ],
    results.map(({ method, title, validation, mae, rmse, maeByDensity }) => {
      return [method, method === 'default' ? winner : title, validation, mae, rmse, ...maeByDensity];
    }),
  );
}

export function attachmentCsv({ ids, p, w }: NodeAttachment): Uint8Array {
  return writeCsv(
    ['id', 'p', 'w'],
    ids.map((id, node) => [id, p[node], w[node]]),
  );
}
