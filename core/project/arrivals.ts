import type { Admission, Newcomer, TrainingData } from '../attachment/data';
import type { AttachmentFit, Evaluation, NodeAttachment, Prediction } from '../attachment/results';
import type { AttachmentSettings } from '../attachment/settings';
import { SondeError } from '../errors';
import type { ChunkRef } from './chunks';
import type { SourceFile } from './data';
import { fingerprint } from './fingerprint';

export interface ModelSource {
  kind: 'nodes' | 'arrivals' | 'ratings';
  /** The column of the node table that is predicted, or "rating". */
  value: string;
  /** The column that orders the nodes. */
  time?: string;
  /** What a newcomer can be described by. A text attribute lists its commonest categories. */
  attributes: { name: string; categories?: string[] }[];
  files: SourceFile[];
  /** What was left out of the data, in plain sentences. */
  notes: string[];
}

/**
 * Training is deterministic, so the data, the settings and the arrivals admitted since settle every prediction. The
 * coefficients for a kind of evidence are fitted when it is first met; only what is shown is kept beside them.
 */
export interface SavedModel {
  id: string;
  name: string;
  source: ModelSource;
  settings: AttachmentSettings;
  data: ChunkRef<TrainingData>;
  admitted: Admission[];
  /** A fingerprint of the network that the model last saw. */
  inputs: string;
  fit: AttachmentFit;
  evaluation: Evaluation;
  attachment: ChunkRef<NodeAttachment>;
  /** The latest predictions, highest first within each newcomer, and how many admissions came before them. */
  forecast?: { newcomers: ChunkRef<Newcomer[]>; predictions: ChunkRef<Prediction[]>; count: number; admitted: number };
}

/** What the arrivals feature saves in the project. */
export interface ArrivalsState {
  models: SavedModel[];
}

export function emptyArrivalsState(): ArrivalsState {
  return { models: [] };
}

/** The model with this id or name or, without one, the latest. Works on drafts too. */
export function modelOf({ arrivals: { models } }: { arrivals: ArrivalsState }, key?: string): SavedModel {
  const model = models.findLast(({ id, name }) => key === undefined || id === key || name === key);
  if (model) return model;
  if (models.length === 0)
    throw new SondeError('invalid-input', 'This project has no attachment model. Train one first.');
  const names = models.map(({ name }) => `"${name}"`).join(', ');
  throw new SondeError('invalid-input', `This project has no attachment model "${key}". It has ${names}.`);
}

/** Whether the graph has changed under the model. A model of ratings does not rest on the graph. */
export function isModelStale({ network }: { network: ChunkRef }, { source, inputs }: SavedModel): boolean {
  return source.kind !== 'ratings' && inputs !== fingerprint(network);
}
