import { evenSample } from '../linalg/principal-components';
import { mean } from '../linalg/statistics';
import type { Monitor } from '../monitor';
import type { ModelSelector } from './model-selector';
import type { Admission, Newcomer } from './data';
import type { Description } from './description';
import { methods, predictorTitle, type MethodId } from './methods';
import type { LikelyLink, Prediction } from './results';

export interface Question {
  /** For ratings: whose to predict. Unset, that of every user who has not rated the newcomer. */
  readonly users?: readonly string[];
  /** How many likely links to list beyond the known ones. */
  readonly links: number;
}

/** A trained model at work, on all the values that are known. */
export interface Forecaster {
  /** One prediction for a node, and one for each user for an item. */
  predict(newcomer: Newcomer, question: Question, monitor?: Monitor): Prediction[];
  admit(admission: Admission): void;
}

export interface Findings {
  readonly id: string;
  readonly selector: ModelSelector;
  readonly all: ReadonlyMap<MethodId, Float64Array>;
  readonly row: number;
  /** How many links the newcomer shows. */
  readonly amount?: number;
  /** S for this newcomer, and its mean over the training arrivals. */
  readonly spread: { readonly own: number; readonly typical: number };
  readonly description: Description;
  readonly links: readonly LikelyLink[];
}

export function toPrediction({ id, selector, all, row, amount, spread, description, links }: Findings): Prediction {
  const { extrapolation, notes } = description;
  const { choice } = selector;
  return {
    id,
    ...selector.finish(all.get(choice.method)![row], amount, extrapolation),
    predictor: predictorTitle(choice),
    mean: all.get('mean')![row],
    median: all.get('median')![row],
    attachmentVariance: spread.own,
    residualVariance:
      Math.max(0, choice.meanSquaredError - spread.typical) +
      (extrapolation ? selector.varianceAddedBy(extrapolation) : 0),
    note: [...notesOn(selector), ...notes].join(' '),
    links,
  };
}

export const CONSTANT_NOTE =
  'With nothing known about a newcomer the prediction is one constant, which is no better than the plain mean or median.';

function notesOn(selector: ModelSelector): string[] {
  const { choice, fits } = selector;
  const notes: string[] = [];
  if (fits.size === 0) notes.push(CONSTANT_NOTE);
  else if (methods[choice.method].constant) {
    notes.push('What is known about this newcomer did not help in validation, so the prediction is one constant.');
  }
  if (selector.halfWidth() === null) notes.push('There are too few training arrivals for an interval.');
  return notes;
}

/** Up to this many evenly spaced rows stand for all where a mean over the training arrivals is wanted. */
const SAMPLE = 200;

export function sampledMean(rows: number, measure: (row: number) => number): number {
  return mean(Array.from(evenSample(rows, SAMPLE), measure));
}
