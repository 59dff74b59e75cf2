import { range } from '../../../attachment/arrays';
import { classicRules } from '../../../attachment/baselines';
import { KnownGraph } from '../../../attachment/graph/known-graph';
import type { GraphTraining } from '../../../attachment/graph/training';
import type { MethodId } from '../../../attachment/methods';
import { rowLength } from '../../../attachment/rows';
import { constantOf } from '../../../attachment/unconditioned';
import type { Monitor } from '../../../monitor';
import type { Rehearsal } from './backtest';

/** The test nodes arrive at the graph of the existing and the training nodes. */
export function rehearseOnGraph(training: GraphTraining, monitor: Monitor): Rehearsal {
  const { data, settings, traits, unconditioned } = training;
  const size = data.existing + data.training;
  const test = data.ids.length - size;
  const constant = (value: number): Float64Array => new Float64Array(test).fill(value);
  const graph = new KnownGraph(data, traits, size, settings);
  const sighting = graph.sightNext(constant(constantOf(unconditioned)), monitor);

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
  const advisers = [...parts, all].map((evidence) => {
    monitor.checkpoint();
    const adviser = training.advise(evidence);
    for (const [method, values] of adviser.predictAll(graph.clues(sighting, evidence))) predictions.set(method, values);
    return adviser;
  });
  const density = Float64Array.from(range(0, test), (row) => rowLength(sighting.links, row));
  return {
    adviser: advisers.at(-1)!,
    predictions,
    actual: data.values.subarray(size),
    unitOf: range(0, test),
    amounts: density.map((links) => Math.min(links, settings.known)),
    density,
    measure: 'Links to known nodes',
    counts: { existing: data.existing, training: data.training, test },
  };
}
