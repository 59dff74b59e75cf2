import { range } from '../../../attachment/arrays';
import { classicRules } from '../../../attachment/baselines';
import { describe, keyOf } from '../../../attachment/description';
import { NO_GAPS } from '../../../attachment/gaps';
import { KnownGraph } from '../../../attachment/graph/known-graph';
import type { GraphTraining } from '../../../attachment/graph/training';
import type { MethodId } from '../../../attachment/methods';
import { rowLength } from '../../../linalg/sparse';
import { constantOf } from '../../../attachment/unconditioned';
import type { Monitor } from '../../../monitor';
import type { Backtest } from './backtest';

/** The test nodes arrive at the graph of the existing and the training nodes. */
export function backtestOnGraph(training: GraphTraining, monitor: Monitor): Backtest {
  const { data, settings, encoder, points, unconditioned } = training;
  const size = data.existing + data.training;
  const test = data.ids.length - size;
  const constant = (value: number): Float64Array => new Float64Array(test).fill(value);
  const graph = new KnownGraph(data, encoder, points, size, settings);
  const snapshot = graph.snapshotOf(range(size, size + test), constant(constantOf(unconditioned)), monitor);

  const all = { attributes: points.dimensions > 0 ? NO_GAPS : undefined, known: settings.known };
  const parts =
    all.attributes && all.known > 0
      ? [
          { ...all, known: 0 },
          { ...all, attributes: undefined },
        ]
      : [];
  const { uniform, preferential } = classicRules(unconditioned, training.existing.adjacency, settings);
  const predictions = new Map<MethodId, Float64Array>([
    ['uniform', constant(uniform)],
    ['preferential', constant(preferential)],
  ]);
  const selectors = [...parts, all].map((evidence) => {
    monitor.checkpoint();
    const selector = training.select(evidence);
    for (const [method, values] of selector.predictAll(graph.inputs(snapshot, evidence)))
      predictions.set(method, values);
    return selector;
  });
  const density = Float64Array.from(range(0, test), (row) => rowLength(snapshot.links, row));
  const amounts = density.map((links) => Math.min(links, settings.known));
  const selector = selectors.at(-1)!;
  const byEvidence = new Map([[keyOf(all), { selector, raw: predictions.get(selector.choice.method)! }]]);
  const estimates = Array.from(amounts, (amount, row) => {
    const { pattern, extrapolation } = describe(training, graph.ranges, encoder.rowAt(size + row));
    const evidence = { attributes: pattern, known: settings.known };
    const key = keyOf(evidence);
    if (!byEvidence.has(key)) {
      monitor.checkpoint();
      const own = training.select(evidence);
      byEvidence.set(key, {
        selector: own,
        raw: own.predictAll(graph.inputs(snapshot, evidence)).get(own.choice.method)!,
      });
    }
    const { selector, raw } = byEvidence.get(key)!;
    return selector.finish(raw[row], amount, extrapolation);
  });
  return {
    selector,
    predictions,
    estimates,
    actual: data.values.subarray(size),
    unitOf: range(0, test),
    amounts,
    density,
    measure: 'Links to known nodes',
    counts: { existing: data.existing, training: data.training, test },
  };
}
