import { range } from '../../../attachment/arrays';
import { classicRules } from '../../../attachment/baselines';
import { KnownGraph } from '../../../attachment/graph/known-graph';
import type { GraphTraining } from '../../../attachment/graph/training';
import type { MethodId } from '../../../attachment/methods';
import { rowLength } from '../../../attachment/rows';
import { constantOf } from '../../../attachment/unconditioned';
import type { Monitor } from '../../../monitor';
import type { Backtest } from './backtest';

/** The test nodes arrive at the graph of the existing and the training nodes. */
export function backtestOnGraph(training: GraphTraining, monitor: Monitor): Backtest {
  const { data, settings, traits, unconditioned } = training;
  const size = data.existing + data.training;
  const test = data.ids.length - size;
  const constant = (value: number): Float64Array => new Float64Array(test).fill(value);
  const graph = new KnownGraph(data, traits, size, settings);
  const snapshot = graph.snapshotNext(constant(constantOf(unconditioned)), monitor);

  const all = { attributes: traits.width > 0, known: settings.known };
  const parts =
    all.attributes && all.known > 0
      ? [
          { ...all, known: 0 },
          { ...all, attributes: false },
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
  return {
    selector: selectors.at(-1)!,
    predictions,
    actual: data.values.subarray(size),
    unitOf: range(0, test),
    amounts: density.map((links) => Math.min(links, settings.known)),
    density,
    measure: 'Links to known nodes',
    counts: { existing: data.existing, training: data.training, test },
  };
}
