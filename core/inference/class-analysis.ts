import { SondeError } from '../errors';
import { addToRows, squaredRowLengths, type Dense } from '../linalg/dense';
import { evenSample } from '../linalg/principal-components';
import { median } from '../linalg/statistics';
import { measurementRow } from '../model/measurements';
import type { Model } from '../model/model';
import type { Recipe } from '../model/views/feature-views';
import { classField } from '../model/views/field';
import { viewsOf, type Views } from '../model/views/views';
import type { Monitor } from '../monitor';
import { formatCount } from '../numbers';
import { answersBearingOn } from './evidence';
import { fitLabels, oneHot, type LabelFit, type NumberedLabels } from './label-fit';
import { paperScores } from './paper-scores';
import { regress, type Regressed } from './regression';
import type { ClassSettings } from './settings';
import { shorten } from './votes';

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
  /** Absent under the paper's estimator. */
  readonly fit?: LabelFit;
  readonly coefficients?: Dense;
  /** A row for each node, of length below 1, and the same for the labels that were held out. */
  readonly votes: Dense;
  readonly heldOut: Regressed['heldOut'];
  /** How many labels bear on a node. */
  bearing(node: number): number;
}

const RECIPE: Recipe = {
  weights: {
    field: 2,
    position: 0.12,
    place: 1,
    column: 0.3,
    columns: 0.7,
    columnsAround: 0.5,
    text: 0.3,
    textAround: 1,
    size: 0.04,
  },
  numberScale: 'rank',
  degreeAlone: 0,
  positionAlone: 0,
  rank: 128,
  themes: 100,
};
/** The classes' sizes are left to the calibration, so the level is as good as free. */
const LEVEL_VARIANCE = 100;
const LEAST_NUGGET = 0.1;
export const MOST_CLASSES = 1000;
const MOST_SCORES = 50e6;

export function classViews(model: Model, monitor: Monitor): Views {
  return viewsOf(model, model.cached(classField), RECIPE, monitor);
}

/** Needs at least one label. Asking again for the same labels costs nothing, and weights that are given are not fitted. */
export function analyseClasses(
  model: Model,
  labels: readonly Label[],
  estimator: ClassSettings['estimator'],
  monitor: Monitor,
  given?: LabelFit,
): ClassAnalysis {
  const analyse = (): ClassAnalysis => {
    const { numbered, labelOf } = numberClasses(model, labels);
    const { rows, classOf, counts } = numbered;
    const answers = addToRows(
      oneHot(classOf, counts.length),
      -1 / counts.length,
      new Float64Array(counts.length).fill(1),
    );
    const bearing = answersBearingOn(model, rows);
    if (estimator === 'paper') {
      const votes = castVotes(paperScores(model, rows, answers, monitor), bearing);
      return { numbered, labelOf, bearing, ...votes };
    }
    const views = model.cached(classViews, monitor);
    const learnt = given ?? fitLabels(model, views, numbered, monitor);
    const fit = { ...learnt, nugget: Math.max(LEAST_NUGGET, learnt.nugget) };
    const regressed = regress({ model, views, fit, levelVariance: LEVEL_VARIANCE, rows, answers, monitor });
    const { votes, heldOut } = castVotes(regressed, bearing);
    const { coefficients } = regressed;
    return { numbered, labelOf, bearing, fit, coefficients, heldOut, votes };
  };
  return given ? analyse() : model.latest(analyseClasses, keyOf(labels) + estimator, analyse);
}

export function keyOf(labels: readonly Label[]): string {
  return labels.map(({ node, label }) => `${node} ${label}`).join();
}

function castVotes(
  { scores, heldOut }: Omit<Regressed, 'coefficients'>,
  bearing: ClassAnalysis['bearing'],
): Pick<ClassAnalysis, 'votes' | 'heldOut'> {
  const lengths = squaredRowLengths(scores).map(Math.sqrt);
  const reached = lengths.filter((_, node) => bearing(node) > 0);
  const typical = median(Float64Array.from(evenSample(reached.length, 5000), (at) => reached[at]));
  return { votes: shorten(scores, typical), heldOut: { ...heldOut, scores: shorten(heldOut.scores, typical) } };
}

export function numberClasses({ size }: Model, labels: readonly Label[]): Pick<ClassAnalysis, 'numbered' | 'labelOf'> {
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
  const most = Math.min(MOST_CLASSES, Math.floor(MOST_SCORES / size));
  if (labelOf.length > most) {
    const classes = formatCount(labelOf.length, 'class', 'classes');
    throw new SondeError(
      'too-large',
      `The answers name ${classes}, and on this graph Sonde tells at most ${formatCount(most, 'class', 'classes')} apart. Merge some or, if they are numbers, use the goal "values".`,
    );
  }
  const numbers = new Map(labelOf.map((label, number) => [label, number]));
  const classOf = Int32Array.from(labels, ({ label }) => numbers.get(label)!);
  const counts = new Int32Array(labelOf.length);
  for (const number of classOf) counts[number]++;
  return {
    numbered: { rows: labels.map(({ node }) => measurementRow(undefined, node)), classOf, counts },
    labelOf,
  };
}
