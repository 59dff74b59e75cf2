import { copyOf, zeros, type Dense } from '../linalg/dense';
import type { Model } from '../model/model';
import { classField } from '../model/views/field';
import type { Reliance } from '../model/views/views';
import { unmonitored, type Monitor } from '../monitor';
import { calibrate, probabilitiesOf } from './calibration';
import { summarise, type ClassCheck } from './checks';
import { analyseClasses, classViews, keyOf, type Label } from './class-analysis';
import { checkClasses, type HeldOutChances } from './class-check';
import { answersBearingOn, relatesComponents } from './evidence';
import { rankClasses, type Ranking } from './ranking';
import { selfTrain } from './self-training';
import type { ClassSettings } from './settings';
import type { Components } from '../graph/components';
import type { NumberedLabels } from './label-fit';

export type { Label };

export interface ClassEstimates {
  /** A labelled node keeps its label. Without evidence, the commonest label; −1 if there is none. */
  readonly predicted: Int32Array;
  /** The calibrated probability of `predicted`; 1 for a labelled node. */
  readonly confidence: Float64Array;
  /** 0 where no label bears on the node. */
  readonly evidence: Uint8Array;
  readonly ranking: Ranking;
  readonly exact: boolean;
  readonly restsOn: readonly Reliance[];
  readonly check: ClassCheck;
}

/** Each node's chance of each class in `heldOut.labelOf`. */
export interface ClassChances {
  readonly chances: Dense;
  readonly heldOut: HeldOutChances;
  readonly restsOn: readonly Reliance[];
}

/** Every node's class, from one label for some of them. The model keeps the work warm for the next label. */
export function inferClasses(
  model: Model,
  labels: readonly Label[],
  { estimator = 'default' }: Partial<ClassSettings> = {},
  monitor: Monitor = unmonitored,
): ClassEstimates {
  return labels.length === 0
    ? withoutLabels(model.size)
    : estimatesFrom(model, labels, classChances(model, labels, estimator, monitor), monitor);
}

/** Asking again for the same labels costs nothing, so the result is not to be changed. */
export function classChances(
  model: Model,
  labels: readonly Label[],
  estimator: ClassSettings['estimator'],
  monitor: Monitor,
): ClassChances {
  return model.latest(classChances, keyOf(labels) + estimator, () => weighVotes(model, labels, estimator, monitor));
}

function weighVotes(
  model: Model,
  labels: readonly Label[],
  estimator: ClassSettings['estimator'],
  monitor: Monitor,
): ClassChances {
  const analysis = analyseClasses(model, labels, estimator, monitor);
  const { numbered, labelOf, votes, heldOut, fit, bearing } = analysis;
  // The classes' sizes must not overturn the paper's sign.
  const calibration = calibrate(model.graph, analysis, estimator !== 'paper');
  const refined = fit ? selfTrain(model, model.cached(classViews), fit, votes, monitor) : copyOf(votes);
  if (!relatesComponents(model)) keepToComponents(refined, model.components, numbered);
  const chances = probabilitiesOf(refined, calibration);
  // Where no label bears on a node, its chances are the classes' shares of the labels.
  const shares = probabilitiesOf(zeros(1, labelOf.length), { ...calibration, priorPower: 1 }).values;
  for (let node = 0; node < model.size; node++)
    if (bearing(node) === 0) chances.values.set(shares, node * shares.length);
  return {
    chances,
    heldOut: {
      labels: heldOut.positions.map((at) => labels[at]),
      chances: probabilitiesOf(heldOut.scores, calibration),
      labelOf,
    },
    restsOn: fit?.restsOn ?? [],
  };
}

/** A class that no label of a component has trails the component's best by at least this much of a vote. */
const ABSENT_CLASS_MARGIN = 0.5;

function keepToComponents(
  { rows, columns, values }: Dense,
  { of, sizes }: Components,
  { rows: labelled, classOf }: NumberedLabels,
): void {
  if (sizes.length === 1) return;
  const seen = new Array<Uint8Array | undefined>(sizes.length);
  labelled.forEach(({ indices }, at) => ((seen[of[indices[0]]] ??= new Uint8Array(columns))[classOf[at]] = 1));
  for (let node = 0, first = 0; node < rows; node++, first += columns) {
    const present = seen[of[node]];
    if (!present) continue;
    let best = -Infinity;
    for (let k = 0; k < columns; k++) if (present[k]) best = Math.max(best, values[first + k]);
    for (let k = 0; k < columns; k++)
      if (!present[k]) values[first + k] = Math.min(values[first + k], best - ABSENT_CLASS_MARGIN);
  }
}

export function estimatesFrom(
  model: Model,
  labels: readonly Label[],
  { chances, heldOut, restsOn }: ClassChances,
  monitor: Monitor,
): ClassEstimates {
  const ranking = rankClasses(chances, heldOut.labelOf);
  const { width, classes, probabilities } = ranking;
  for (const { node, label } of labels) {
    const first = node * width;
    classes.fill(-1, first, first + width)[first] = label;
    probabilities.fill(0, first, first + width)[first] = 1;
  }
  const bearing = answersBearingOn(
    model,
    labels.map(({ node }) => ({ indices: [node], values: [1] })),
  );
  return {
    predicted: new Int32Array(model.size).map((_, node) => classes[node * width]),
    confidence: new Float64Array(model.size).map((_, node) => probabilities[node * width]),
    evidence: new Uint8Array(model.size).map((_, node) => Math.sign(bearing(node))),
    ranking,
    exact: model.cached(classField).solver(monitor).exact,
    restsOn,
    check: checkClasses(heldOut, labels, (node) => bearing(node) > 1),
  };
}

function withoutLabels(size: number): ClassEstimates {
  const summary = summarise('too-few', 'labels');
  return {
    predicted: new Int32Array(size).fill(-1),
    confidence: new Float64Array(size),
    evidence: new Uint8Array(size),
    ranking: { width: 0, classes: new Int32Array(), probabilities: new Float32Array() },
    exact: true,
    restsOn: [],
    check: { count: 0, accuracy: 0, trivialAccuracy: 0, verdict: 'too-few', summary, suspects: [] },
  };
}
