import type { Model } from '../model/model';
import { unmonitored, type Monitor } from '../monitor';
import { probabilitiesOf } from './calibration';
import { summarise, type ClassCheck } from './checks';
import { analyseClasses, type ClassAnalysis, type Label } from './class-analysis';
import { checkClasses } from './class-check';
import { discountedField } from './class-field';
import { againstTheRest, cappedByChances, positiveChances, unpromptedRate } from './positive-chances';
import type { Ranking, TopClasses } from './ranking';
import type { ClassSettings } from './settings';

export type { Label };

export interface ClassEstimates {
  /** A labelled node keeps its label. Without evidence, the commonest label, for scoring; −1 if there is none. */
  readonly predicted: Int32Array;
  /** The calibrated probability of `predicted`; 1 for a labelled node. */
  readonly confidence: Float64Array;
  /** 0 where no node of the component has a label. */
  readonly evidence: Uint8Array;
  readonly ranking: Ranking;
  readonly exact: boolean;
  readonly check: ClassCheck;
}

export interface ClassOptions extends Partial<ClassSettings> {
  /** The class that the picks went looking for, whose share of the labels therefore says nothing of the graph. */
  readonly positiveClass?: number;
  /** What the other nodes are called while every label is positive. */
  readonly otherClass?: number;
}

/** Ranking by a cautious chance finds more positives, but this much of that caution gives the truer probabilities. */
const CAUTION = 0.4;

/** Every node's class, from one label for some of them. The model keeps the work warm for the next label. */
export function inferClasses(
  model: Model,
  labels: readonly Label[],
  { estimator = 'default', positiveClass, otherClass = -1 }: ClassOptions = {},
  monitor: Monitor = unmonitored,
): ClassEstimates {
  if (labels.length === 0) return withoutLabels(model.size);
  const analysis = analyseClasses(model, labels, estimator, monitor);
  const { labelOf, votes, calibration, exact } = analysis;
  const wasSearch = estimator === 'default' && positiveClass !== undefined && labelOf.includes(positiveClass);
  const { width, classes, scores } = wasSearch
    ? afterSearch(model, labels, analysis, positiveClass)
    : probabilitiesOf(votes, calibration);
  const ranking = {
    width,
    classes: classes.map((number) => (number < 0 ? -1 : (labelOf[number] ?? otherClass))),
    probabilities: new Float32Array(scores),
  };
  const predicted = new Int32Array(model.size);
  const confidence = new Float64Array(model.size);
  const evidence = new Uint8Array(model.size);
  for (let node = 0; node < model.size; node++) {
    predicted[node] = ranking.classes[node * width];
    confidence[node] = scores[node * width];
    evidence[node] = Number(votes.choices[node] > 0);
  }
  for (const { node, label } of labels) {
    const first = node * width;
    predicted[node] = ranking.classes.fill(-1, first, first + width)[first] = label;
    confidence[node] = ranking.probabilities.fill(0, first, first + width)[first] = 1;
  }
  return { predicted, confidence, evidence, ranking, exact, check: checkClasses(analysis) };
}

/** The positive class is no likelier than the answers nearby make it: the field alone carries it across the graph. */
function afterSearch(
  model: Model,
  labels: readonly Label[],
  analysis: ClassAnalysis,
  positiveClass: number,
): TopClasses {
  const { labelOf, numbered, votes, calibration } = analysis;
  const positive = labelOf.indexOf(positiveClass);
  const field = model.cached(discountedField);
  const baseRate = unpromptedRate(field, labels, positiveClass);
  const chances = positiveChances(field, labels, { positiveClass, baseRate, caution: CAUTION });
  if (labelOf.length === 1) return againstTheRest(chances);
  // The commonest class is on every node's list, so with this there is always another class to fall back on.
  const counts = numbered.members.map(({ length }, number) => (number === positive ? 0 : length));
  const commonest = counts.reduce((best, count, number) => (count > counts[best] ? number : best), 0);
  return cappedByChances(probabilitiesOf(votes, { ...calibration, commonest }), positive, chances);
}

function withoutLabels(size: number): ClassEstimates {
  const summary = summarise('too-few', 'labels');
  return {
    predicted: new Int32Array(size).fill(-1),
    confidence: new Float64Array(size),
    evidence: new Uint8Array(size),
    ranking: { width: 0, classes: new Int32Array(), probabilities: new Float32Array() },
    exact: true,
    check: { count: 0, accuracy: 0, trivialAccuracy: 0, verdict: 'too-few', summary, suspects: [] },
  };
}
