import { SondeError } from '../errors';
import { sum } from '../linalg/vectors';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import { calibrate, type Calibration } from './calibration';
import { discountedField, plainField } from './class-field';
import { scoreClasses, type NumberedLabels, type Scores } from './class-scores';
import { castVotes, poolVotes, typicalSize } from './class-votes';

import type { ClassSettings } from './settings';

export interface Label {
  readonly node: number;
  /** The index of a class. The indices in use may have gaps. */
  readonly label: number;
}

/** What a list of labels says, in numbered classes. The estimates and the next pick both start from it. */
export interface ClassAnalysis {
  readonly numbered: NumberedLabels;
  /** The caller's index for each numbered class. */
  readonly labelOf: readonly number[];
  /** Each node's lead of its best raw score over the next. */
  readonly leads: Float64Array;
  readonly votes: Scores;
  readonly calibration: Calibration;
  /** Each label's votes from all the others. */
  readonly leftOut: Scores;
  readonly leftOutCalibration: Calibration;
  readonly exact: boolean;
}

const MOST_SHORTENING = 4;

interface Latest {
  labels?: readonly Label[];
  estimator?: ClassSettings['estimator'];
  analysis?: ClassAnalysis;
}
const latestAnalysis = (): Latest => ({});

/** Needs at least one label. Asking again for the same labels costs nothing. */
export function analyseClasses(
  model: Model,
  labels: readonly Label[],
  estimator: ClassSettings['estimator'],
  monitor: Monitor,
): ClassAnalysis {
  const latest = model.cached(latestAnalysis);
  const unchanged =
    latest.estimator === estimator &&
    latest.labels?.length === labels.length &&
    latest.labels.every(({ node, label }, at) => labels[at].node === node && labels[at].label === label);
  if (!unchanged) {
    latest.analysis = analyse(model, labels, estimator, monitor);
    latest.labels = labels.map(({ node, label }) => ({ node, label }));
    latest.estimator = estimator;
  }
  return latest.analysis!;
}

function analyse(
  model: Model,
  labels: readonly Label[],
  estimator: ClassSettings['estimator'],
  monitor: Monitor,
): ClassAnalysis {
  const { numbered, labelOf } = numberClasses(model, labels);
  const { members } = numbered;
  // The sign of the posterior mean of ±1 labels is the larger posterior mean of the two one-hot columns.
  const isPaper = estimator === 'paper';
  const field = model.cached(isPaper ? plainField : discountedField);
  const { all, leftOut, exact } = scoreClasses(field, numbered, !isPaper, monitor);
  const leads = all.top.leads();

  // The paper's scores share a large common part, so only their leads tell how long a row is.
  if (isPaper) for (const { lengths, top } of [all, leftOut]) lengths.set(top.leads());
  const typicalLength = typicalSize(all, all.lengths);
  castVotes(all, typicalLength);
  castVotes(leftOut, typicalLength);
  const top = isPaper ? all.top : poolVotes(field, all.top, members.length, monitor);
  const votes = { ...all, top };

  // Equal shares cannot overturn the paper's sign.
  const calibration = calibrate(leftOut, numbered, isPaper);
  // The labels are left out before pooling, which shortens the leads without making them less sure.
  const shortening = Math.min(MOST_SHORTENING, Math.max(1, sum(all.top.leads()) / sum(top.leads()) || 1));
  const pooledCalibration = { ...calibration, sharpness: shortening * calibration.sharpness };
  return {
    numbered,
    labelOf,
    leads,
    votes,
    calibration: pooledCalibration,
    leftOut,
    leftOutCalibration: calibration,
    exact,
  };
}

function numberClasses({ size }: Model, labels: readonly Label[]): Pick<ClassAnalysis, 'numbered' | 'labelOf'> {
  const labelled = new Uint8Array(size);
  labels.forEach(({ node, label }, at) => {
    const refuse = (problem: string): never => {
      throw new SondeError('invalid-input', `Label ${at + 1} ${problem}.`);
    };
    if (labelled[node] === undefined) refuse('is of a node outside the graph');
    if (labelled[node]++) refuse('is of a node that has a label already');
    if (!Number.isInteger(label) || label < 0) refuse('names no class');
  });
  const labelOf = [...new Set(labels.map(({ label }) => label))].sort((a, b) => a - b);
  const numbers = new Map(labelOf.map((label, number) => [label, number]));
  const classOf = Int32Array.from(labels, ({ label }) => numbers.get(label)!);
  const members = labelOf.map((): number[] => []);
  classOf.forEach((number, at) => members[number].push(at));
  return { numbered: { nodes: labels.map(({ node }) => node), classOf, members }, labelOf };
}
