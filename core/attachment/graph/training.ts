import { evenSample } from '../../linalg/principal-components';
import { SondeError } from '../../errors';
import type { Points } from '../../graph/kd-tree';
import { sum } from '../../linalg/vectors';
import { unmonitored, type Monitor } from '../../monitor';
import { pick, range, remembered } from '../arrays';
import { trainWatched, type TraceListener } from '../convergence';
import type { GraphArrivals } from '../data';
import { ATTRIBUTES_ONLY, keyOf, type AttributeModel, type Evidence } from '../description';
import { AttributeEncoder, type Row } from '../encoding';
import { extrapolator, SLOPE_SAMPLE } from '../extrapolation';
import { GapPatterns } from '../gaps';
import { ModelSelector, pickInputs, type Rules } from '../model-selector';
import type { AttachmentFit } from '../results';
import { selectRows } from '../rows';
import type { AttachmentSettings } from '../settings';
import { crossValidate, type Unconditioned } from '../unconditioned';
import { findScale } from '../value-scale';
import { KnownGraph, weighted, type Snapshot } from './known-graph';

/** The models with evidence have a handful of coefficients, which more arrivals than this would not improve. */
const MOST_FITTED = 10_000;

/** All that is learned from the existing and the training nodes. No test value is read. */
export interface GraphTraining extends AttributeModel {
  readonly kind: 'graph';
  readonly data: GraphArrivals;
  readonly settings: AttachmentSettings;
  readonly points: Points;
  readonly existing: KnownGraph;
  readonly unconditioned: Unconditioned;
  readonly fit: AttachmentFit;
  readonly arrivals: Snapshot;
  /** A new selector, fitted to the training arrivals when they show that much. */
  select(evidence: Evidence): ModelSelector;
}

export function trainOnGraph(
  data: GraphArrivals,
  settings: AttachmentSettings,
  monitor: Monitor,
  listener?: TraceListener,
): GraphTraining {
  const known = data.existing + data.training;
  const encoder = new AttributeEncoder(data.attributes, range(0, data.ids.length));
  const points = encoder.encodeAll(data.ids.length);
  const links = weighted(selectRows(data.links, range(data.existing, known), data.existing), settings);
  refuseTooLittle(data, links.indices.length > 0 || points.dimensions > 0);

  const existing = new KnownGraph(data, encoder, points, data.existing, settings);
  const { adjacency, values: x } = existing;
  const episodes = [
    { adjacency, x, links, values: data.values.slice(data.existing, known), others: { sum: sum(x), count: x.length } },
  ];
  const { models, fit } = trainWatched(episodes, settings, monitor, listener);
  const fitted = evenSample(data.training, MOST_FITTED);
  const nodes = fitted.map((arrival) => data.existing + arrival);
  const values = pick(data.values, nodes);
  const arrivals = existing.snapshotOf(
    nodes,
    pick(crossValidate(episodes, models, settings, monitor), fitted),
    monitor,
  );
  const rules: Rules = { ...settings, scale: findScale(data.values.subarray(0, known), false) };
  const rowAt = (arrival: number): Row => encoder.rowAt(nodes[arrival]);
  const patterns = new GapPatterns(encoder, rowAt, values);

  /** Some of the training arrivals, had their attributes been those. */
  const redescribed = (which: Int32Array, rows: readonly Row[]): Snapshot =>
    existing.snapshot(
      selectRows(arrivals.links, which),
      (at) => existing.place(rows[at]),
      pick(arrivals.unconditioned, which),
      unmonitored,
    );

  const maskedSnapshots = new Map<string, Snapshot>();
  function select(evidence: Evidence): ModelSelector {
    if (!evidence.attributes) return new ModelSelector(existing.inputs(arrivals, evidence), values, rules);
    const { rows, masked } = patterns.casesFor(evidence.attributes);
    if (!masked)
      return new ModelSelector(pickInputs(existing.inputs(arrivals, evidence), rows), pick(values, rows), rules);
    const key = keyOf({ ...evidence, known: 0 });
    if (!maskedSnapshots.has(key)) maskedSnapshots.set(key, redescribed(rows, masked()));
    return new ModelSelector(existing.inputs(maskedSnapshots.get(key)!, evidence), pick(values, rows), rules);
  }

  const sample = evenSample(nodes.length, SLOPE_SAMPLE);
  const selectorFor = remembered(select);
  const extrapolate = extrapolator(Array.from(sample, rowAt), existing.ranges, (rows) => {
    const inputs = existing.inputs(redescribed(sample, rows), ATTRIBUTES_ONLY);
    return selectorFor(ATTRIBUTES_ONLY).predictAll(inputs).get('attributes')!;
  });

  const learned = { existing, unconditioned: models[0], fit, arrivals, patterns };
  return { kind: 'graph', data, settings, encoder, points, ...learned, select, extrapolate };
}

function refuseTooLittle({ existing, training, ids }: GraphArrivals, hasEvidence: boolean): void {
  if (training < 2 || existing < 1) {
    const division = `${ids.length} known values give ${existing} existing and ${training} training`;
    const need = 'training needs at least 1 existing node and 2 training arrivals';
    throw new SondeError('invalid-input', `There are too few arrivals: ${division}, and ${need}. Give more values.`);
  }
  if (!hasEvidence) {
    const cause = 'No training arrival has a link to an existing node with a value, so there is nothing to learn from';
    throw new SondeError('invalid-input', `${cause}. Give links, or choose attributes.`);
  }
}
