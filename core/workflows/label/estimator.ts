import { idTable, type Network } from '../../graph/network';
import { classChange, valueChange } from '../../inference/change';
import { inferClasses, type ClassEstimates, type Label } from '../../inference/classes';
import { inferValues, type ValueEstimates } from '../../inference/values';
import { rowOf } from '../../linalg/sparse';
import type { Model } from '../../model/model';
import type { Monitor } from '../../monitor';
import { checkedNodes, isAnswered, type Answer, type Subject } from '../../project/answers';
import { nodesWhere, positiveColumn } from '../../project/planning/columns';
import type { Measurements } from '../plan/measurements';
import type { Question } from '../../project/question';
import type { ClassResult, Estimates, ValueResult } from '../../goals/estimates';
import { Snapshots } from './snapshots';

export interface Setting {
  model: Model;
  network: Network;
  measurements?: Measurements;
  monitor: Monitor;
}

interface NamedReading extends Subject {
  row: ReturnType<typeof rowOf>;
  value: number;
  noise?: number;
  time: number;
}

type ClassSnapshot = Pick<ClassEstimates, 'predicted' | 'evidence'>;
type ValueSnapshot = Pick<ValueEstimates, 'mean' | 'evidence'>;

/** Estimates one question again and again as its answers come in, and remembers enough to say what they changed. */
export class Estimator {
  private readonly classHistory = new Snapshots<Label, ClassSnapshot>(
    (one, other) => one.node === other.node && one.label === other.label,
  );
  private readonly valueHistory = new Snapshots<NamedReading, ValueSnapshot>(
    (one, other) => one.id === other.id && one.value === other.value && one.measurement === other.measurement,
  );

  /** Saying what the latest answers changed may take a second inference, so it is done on request. */
  estimate(question: Question, setting: Setting, withChange: boolean): Estimates {
    const { only } = question.plan.constraints;
    const scope = only ? Int32Array.from(nodesWhere(setting.network, only)) : undefined;
    const estimates =
      question.goal === 'values'
        ? this.values(question, setting, scope, withChange)
        : this.classes(question, setting, scope, withChange);
    const evidence = within(estimates.evidence, scope);
    const withoutEvidence = evidence.length - evidence.reduce((count, known) => count + known, 0);
    return { ...estimates, scored: evidence.length, withoutEvidence };
  }

  private classes(
    question: Question,
    { model, network, monitor }: Setting,
    scope: Int32Array | undefined,
    withChange: boolean,
  ): Omit<ClassResult, 'scored' | 'withoutEvidence'> {
    const { goal, positiveClass = '', label } = question;
    // A list of known positives names no other class, and most nodes are in none of them.
    const isLone = goal === 'positives' && question.classes.length === 1 && question.classes[0] === positiveClass;
    const classes = isLone ? [positiveClass, `not ${positiveClass}`] : question.classes;
    const options = {
      ...label.options,
      positiveClass: goal === 'positives' ? classes.indexOf(positiveClass) : undefined,
      otherClass: classes.findIndex((name) => name !== positiveClass),
    };
    const labels = checkedNodes(question, network) as Label[];
    const infer = (some: readonly Label[]): ClassEstimates => inferClasses(model, some, options, monitor);
    const snapshotOf = ({ predicted, evidence }: ClassEstimates): ClassSnapshot => ({
      predicted: within(predicted, scope),
      evidence: within(evidence, scope),
    });
    const before = withChange ? this.classHistory.before(labels, (some) => snapshotOf(infer(some))) : undefined;
    const estimates = infer(labels);
    const now = snapshotOf(estimates);
    this.classHistory.add(labels, now);

    const tally = classes.map(() => 0);
    now.predicted.forEach((predicted, at) => now.evidence[at] && tally[predicted]++);
    const suspects = estimates.check.suspects.map((suspect) => ({
      id: network.ids[suspect.node],
      label: classes[suspect.label],
      predicted: classes[suspect.predicted],
      strength: suspect.probability,
    }));
    return {
      ...estimates,
      kind: 'classes',
      classes,
      tally,
      used: labels.length,
      check: { ...estimates.check, suspects },
      change: before && { answers: before.answersSince, amount: classChange(before.snapshot, now) },
    };
  }

  private values(
    question: Question,
    setting: Setting,
    scope: Int32Array | undefined,
    withChange: boolean,
  ): Omit<ValueResult, 'scored' | 'withoutEvidence'> {
    const readings = readingsOf(question, setting);
    const infer = (some: readonly NamedReading[]): ValueEstimates => inferValues(setting.model, some, setting.monitor);
    const snapshotOf = ({ mean, evidence }: ValueEstimates): ValueSnapshot => ({
      mean: within(mean, scope),
      evidence: within(evidence, scope),
    });
    const before = withChange ? this.valueHistory.before(readings, (some) => snapshotOf(infer(some))) : undefined;
    const estimates = infer(readings);
    const now = snapshotOf(estimates);
    this.valueHistory.add(readings, now);

    const suspects = estimates.check.suspects.map(({ reading, value, predicted, deviations }) => {
      const { id, measurement } = readings[reading];
      return { id, measurement, label: value, predicted, strength: Math.abs(deviations) };
    });
    return {
      ...estimates,
      kind: 'values',
      used: readings.length,
      check: { ...estimates.check, suspects },
      change: before && { answers: before.answersSince, amount: valueChange(before.snapshot, now) },
    };
  }
}

/** Answers about nodes and results of measurements together, oldest first, so that a new one extends the list. */
function readingsOf({ answers, plan }: Question, { network, measurements }: Setting): NamedReading[] {
  const read = (list: Answer[], names: Pick<Network, 'ids'>, matrix?: Measurements['matrix']): NamedReading[] =>
    list.filter(isAnswered).flatMap(({ id, label, time }) => {
      const at = idTable(names).get(id);
      if (at === undefined) return [];
      const row = matrix ? rowOf(matrix, at) : { indices: [at], values: [1] };
      return { id, measurement: matrix && true, row, value: Number(label), time };
    });
  const readings = read(answers, network).concat(
    measurements ? read(plan.measured, measurements, measurements.matrix) : [],
  );
  if (measurements) readings.sort((one, other) => one.time - other.time);
  if (plan.constraints.noiseColumn) addNoise(readings, network, plan.constraints.noiseColumn);
  return readings;
}

/** Each node is read with its own noise, so a row's variance is Σ c² σ². */
function addNoise(readings: NamedReading[], network: Network, column: string): void {
  const measured = new Set(readings.flatMap(({ row }) => Array.from(row.indices)));
  const noise = positiveColumn(network, column, { meaning: 'noise', matters: (node) => measured.has(node) });
  for (const reading of readings) {
    const { indices, values } = reading.row;
    let variance = 0;
    for (let at = 0; at < indices.length; at++) variance += (values[at] * noise[indices[at]]) ** 2;
    reading.noise = Math.sqrt(variance);
  }
}

/** The entries of the nodes that the question is about. */
function within<Values extends Uint8Array | Int32Array | Float64Array>(values: Values, scope?: Int32Array): Values {
  return scope ? (values.subarray(0, scope.length).map((_, at) => values[scope[at]]) as Values) : values;
}
