import type { Admission, TrainingData } from './data';
import type { AttachmentFit, Evaluation } from './results';
import type { AttachmentSettings } from './settings';

/** What training shows. `p` and `w` follow the first ids of a graph's data, and are empty for ratings. */
export interface TrainingOutcome {
  readonly fit: AttachmentFit;
  readonly evaluation: Evaluation;
  readonly p: Float64Array;
  readonly w: Float64Array;
}

/**
 * A model as it is saved. Training is deterministic, so the data, the settings and the arrivals admitted since
 * settle every prediction; the coefficients for a kind of evidence are fitted when it is first met.
 */
export interface TrainedModel extends TrainingOutcome {
  readonly data: TrainingData;
  readonly settings: AttachmentSettings;
  readonly admitted: readonly Admission[];
}
