import type { Monitor } from '../monitor';
import { pick, range } from './arrays';
import { refuseHuge } from './attribute-columns';
import type { TraceListener } from './convergence';
import type { TrainingData } from './data';
import { GraphForecaster } from './graph/forecaster';
import { trainOnGraph, type GraphTraining } from './graph/training';
import { RatingsForecaster } from './ratings/forecaster';
import { trainOnRatings, type RatingsTraining } from './ratings/training';
import type { NodeAttachment } from './results';
import type { AttachmentSettings } from './settings';

export type Training = GraphTraining | RatingsTraining;

export function train(
  data: TrainingData,
  settings: AttachmentSettings,
  monitor: Monitor,
  listener?: TraceListener,
): Training {
  const [ids, values] = data.kind === 'graph' ? [data.ids, data.values] : [data.items, data.matrix.values];
  refuseHuge('value', values, (at) => ids[data.kind === 'graph' ? at : data.matrix.indices[at]]);
  for (const { name, kind, values } of data.attributes)
    if (kind === 'number') refuseHuge(name, values, (at) => ids[at]);
  return data.kind === 'graph'
    ? trainOnGraph(data, settings, monitor, listener)
    : trainOnRatings(data, settings, monitor, listener);
}

export function createForecaster(training: Training): GraphForecaster | RatingsForecaster {
  return training.kind === 'graph' ? new GraphForecaster(training) : new RatingsForecaster(training);
}

export function attachmentByNode(training: Training): NodeAttachment {
  if (training.kind === 'graph') {
    const { p, w } = training.unconditioned.attachment;
    return { ids: training.data.ids.slice(0, p.length), p: p.slice(), w: w.slice() };
  }
  const { data, division, unconditioned } = training;
  const [p, w, users] = [0, 1, 2].map(() => new Float64Array(data.items.length));
  unconditioned.forEach(({ attachment }, k) => {
    const first = division.existing.offsets[division.participants[k]];
    attachment.p.forEach((chance, node) => {
      const item = division.existing.indices[first + node];
      p[item] += chance;
      w[item] += attachment.w[node];
      users[item]++;
    });
  });
  const items = range(0, users.length).filter((item) => users[item] > 0);
  const meanOf = (totals: Float64Array): Float64Array => pick(totals, items).map((total, k) => total / users[items[k]]);
  return { ids: Array.from(items, (item) => data.items[item]), p: meanOf(p), w: meanOf(w) };
}
