import type { Estimates } from '../../goals/estimates';
import type { Estimator, Evidence, Observed, Predictions } from '../../goals/estimator';
import { estimatorOf } from '../../goals/estimators';
import { idTable, type Network } from '../../graph/network';
import { rowOf } from '../../linalg/sparse';
import { sum } from '../../linalg/vectors';
import type { Model } from '../../model/model';
import type { Monitor } from '../../monitor';
import { isAnswered, type Answer } from '../../project/answers';
import { nodesWhere, positiveColumn } from '../../project/planning/columns';
import type { Question } from '../../project/question';
import { specificationOf } from '../../project/staleness';
import type { Measurements } from '../plan/measurements';
import { Snapshots } from './snapshots';
import { nearCopies } from '../copies';

export interface Setting {
  model: Model;
  network: Network;
  measurements?: Measurements;
  monitor: Monitor;
}

/** Estimates one question again and again as its answers come in, and remembers enough to say what they changed. */
export class Estimation {
  private readonly history = new Snapshots<Observed, Predictions>(
    (one, other) => one.id === other.id && one.label === other.label && one.measurement === other.measurement,
  );

  /** Saying what the latest answers changed may take a second inference, so it is done on request. */
  estimate(question: Question, setting: Setting, withChange: boolean): Estimates {
    const { goal, constraints } = specificationOf(question);
    const estimator = estimatorOf[goal];
    const scope = constraints.only ? Int32Array.from(nodesWhere(setting.network, constraints.only)) : undefined;
    const given = evidenceOf(question, setting);
    const infer = (answers: readonly Observed[]): [ReturnType<Estimator['estimate']>, Predictions] => {
      const estimates = estimator.estimate(setting.model, { ...given, answers }, setting.monitor);
      const predicted = within(estimates.kind === 'values' ? estimates.mean : estimates.predicted, scope);
      return [estimates, { predicted, evidence: within(estimates.evidence, scope) }];
    };
    const { answers } = given;
    const before = withChange ? this.history.before(answers, (some) => infer(some)[1]) : undefined;
    const [estimates, now] = infer(answers);
    this.history.add(answers, now);

    const tally = estimates.kind === 'classes' ? estimates.classes.map(() => 0) : [];
    if (tally.length > 0) now.predicted.forEach((predicted, at) => now.evidence[at] && tally[predicted]++);
    return {
      ...estimates,
      tally,
      copies: nearCopies(setting.network, setting.model.covariates.columns, question.answers),
      used: answers.length,
      scored: now.evidence.length,
      withoutEvidence: now.evidence.length - sum(now.evidence),
      change: before && { answers: before.answersSince, amount: estimator.change(before.snapshot, now) },
    };
  }
}

export function evidenceOf(question: Question, setting: Setting): Evidence {
  const { classes, label } = question;
  const above = label.conclusions?.above;
  const { positiveClass } = specificationOf(question);
  return { classes, positiveClass, above, estimator: label.options.estimator, answers: observedIn(question, setting) };
}

/** Answers about nodes and results of measurements together, oldest first, so that a new one extends the list. */
function observedIn({ answers, classes, plan }: Question, { network, measurements }: Setting): Observed[] {
  const classIndices = new Map(classes.map((name, index) => [name, index]));
  const read = (
    list: Answer[],
    names: Pick<Network, 'ids'>,
    matrix?: Measurements['matrix'],
  ): (Observed & { time: number })[] =>
    list.filter(isAnswered).flatMap(({ id, label, time }) => {
      const at = idTable(names).get(id);
      if (at === undefined) return [];
      const row = matrix ? rowOf(matrix, at) : { indices: [at], values: [1] };
      return {
        id,
        measurement: matrix && true,
        row,
        label: typeof label === 'string' ? classIndices.get(label)! : label!,
        time,
      };
    });
  const observed = read(answers, network).concat(
    measurements ? read(plan.measured, measurements, measurements.matrix) : [],
  );
  if (measurements) observed.sort((one, other) => one.time - other.time);
  return plan.constraints.noiseColumn ? withNoise(observed, network, plan.constraints.noiseColumn) : observed;
}

/** Each node is read with its own noise, so a row's variance is Σ c² σ². */
function withNoise(answers: Observed[], network: Network, column: string): Observed[] {
  const measured = new Set(answers.flatMap(({ row }) => Array.from(row.indices)));
  const noise = positiveColumn(network, column, { meaning: 'noise', matters: (node) => measured.has(node) });
  return answers.map((answer) => {
    const { indices, values } = answer.row;
    return { ...answer, noise: Math.sqrt(sum(Array.from(indices, (node, at) => (values[at] * noise[node]) ** 2))) };
  });
}

/** The entries of the nodes that the question is about. */
function within<Values extends Uint8Array | Int32Array | Float64Array>(values: Values, scope?: Int32Array): Values {
  return scope ? (values.subarray(0, scope.length).map((_, at) => values[scope[at]]) as Values) : values;
}
