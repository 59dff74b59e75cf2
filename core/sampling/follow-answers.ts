import type { Label } from '../inference/class-analysis';
import type { LabelFit } from '../inference/label-fit';
import type { Query } from './problem';
import type { Queries, SamplingContext } from './sequential';

/** The picks that follow from these labels and the nodes taken so far. `recent` weights are good enough to use again. */
type Strategy = (
  labels: readonly Label[],
  taken: readonly number[],
  recent?: LabelFit,
) => { fit?: LabelFit; picks: Iterator<Query, void> };

/** In a run of answers, the views' weights are fitted again once the labels have grown by this factor. */
const REFIT_GROWTH = 1.2;

/** Asks the strategy again after each answer. Without new answers it plans ahead, each pick allowing for those before. */
export function* followAnswers({ checked }: SamplingContext, strategy: Strategy): Queries {
  const labels = checked.filter((check): check is Label => check.label !== undefined);
  const taken = checked.map(({ node }) => node);
  let { fit, picks } = strategy(labels, taken);
  let fittedOn = labels.length;
  for (let pick = picks.next().value; pick; pick = picks.next().value) {
    const label = yield pick;
    taken.push(pick.node);
    if (label === undefined) continue;
    labels.push({ node: pick.node, label });
    if (labels.length >= REFIT_GROWTH * fittedOn) [fit, fittedOn] = [undefined, labels.length];
    ({ fit, picks } = strategy(labels, taken, fit));
  }
}
