import { SondeError } from '../../errors';
import { sum } from '../../linalg/vectors';
import type { Monitor } from '../../monitor';
import { ModelSelector, type Rules } from '../model-selector';
import { range } from '../arrays';
import { trainWatched, type TraceListener } from '../convergence';
import type { GraphArrivals } from '../data';
import type { AttachmentFit } from '../results';
import { selectRows } from '../rows';
import type { AttachmentSettings } from '../settings';
import { encode, fitEncoders, type Encoder, type Traits } from '../traits';
import { crossValidate, type Unconditioned } from '../unconditioned';
import { findScale } from '../value-scale';
import { KnownGraph, weighted, type Evidence, type Snapshot } from './known-graph';

/** All that is learned from the existing and the training nodes. No test value is read. */
export interface GraphTraining {
  readonly kind: 'graph';
  readonly data: GraphArrivals;
  readonly settings: AttachmentSettings;
  readonly encoders: readonly Encoder[];
  readonly traits: Traits;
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
  const encoders = fitEncoders(data.attributes, range(0, data.ids.length));
  const traits = encode(encoders, data.attributes, data.ids.length);
  const links = weighted(selectRows(data.links, range(data.existing, known), data.existing), settings);
  refuseTooLittle(data, links.indices.length > 0 || traits.width > 0);

  const existing = new KnownGraph(data, traits, data.existing, settings);
  const { adjacency, values: x } = existing;
  const values = data.values.slice(data.existing, known);
  const episodes = [{ adjacency, x, links, values, others: { sum: sum(x), count: x.length } }];
  const { models, fit } = trainWatched(episodes, settings, monitor, listener);
  const arrivals = existing.snapshotNext(crossValidate(episodes, settings, monitor), monitor);
  const rules: Rules = { ...settings, scale: findScale(data.values.subarray(0, known), false) };
  const select = (evidence: Evidence): ModelSelector =>
    new ModelSelector(existing.inputs(arrivals, evidence), values, rules);
  return { kind: 'graph', data, settings, encoders, traits, existing, unconditioned: models[0], fit, arrivals, select };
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
