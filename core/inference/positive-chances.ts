import { meanWeight, neighboursOf } from '../graph/graph';
import { multiply } from '../linalg/sparse';
import { addScaled } from '../linalg/vectors';
import type { Label } from './class-analysis';
import type { ClassField } from './class-field';
import { TopClasses } from './ranking';

/** The chance of a positive far from any answer, until the answers say otherwise, and its weight in answers. */
export const BASE_RATE = 0.03;
const BASE_RATE_WEIGHT = 20;
/** The weight of the base rate at a node: more at a low degree, where one link may be an accident. */
const SCEPTICISM = { always: 0.3, overDegree: 3 };

/**
 * Each node's share of positives among the answers that the first two steps of a random walk from it meet, drawn
 * towards the base rate by `caution` times the scepticism.
 */
export function positiveChances(
  { model, degrees }: ClassField,
  labels: readonly Label[],
  { positiveClass, baseRate, caution }: { positiveClass?: number; baseRate: number; caution: number },
): Float64Array {
  const step = (x: Float64Array): Float64Array => {
    const stepped = multiply(model.graph, x);
    for (let node = 0; node < x.length; node++) stepped[node] /= degrees[node] || 1;
    return stepped;
  };
  const [chances, met] = [labels.filter(({ label }) => label === positiveClass), labels].map((some) => {
    const marks = new Float64Array(model.size);
    for (const { node } of some) marks[node] = 1;
    const once = step(marks);
    addScaled(once, 1, step(once));
    return once;
  });
  const link = meanWeight(model.graph);
  for (let node = 0; node < chances.length; node++) {
    const scepticism = caution * (SCEPTICISM.always + SCEPTICISM.overDegree / (degrees[node] / link || 1));
    chances[node] = (chances[node] + scepticism * baseRate) / (met[node] + scepticism);
  }
  return chances;
}

/**
 * The share of positives among the answers that had no earlier positive within two steps to prompt them. The first
 * positive does not count, since every search has one, and nor does a list of known cases that it starts from.
 */
export function unpromptedRate({ model }: ClassField, labels: readonly Label[], positiveClass: number): number {
  const beside = new Uint8Array(model.size);
  let [positives, answers] = [BASE_RATE * BASE_RATE_WEIGHT, BASE_RATE_WEIGHT];
  let [hasPositive, hasOther] = [false, false];
  for (const { node, label } of labels) {
    const neighbours = neighboursOf(model.graph, node);
    const counts = label !== positiveClass || (hasPositive && hasOther);
    if (counts && !beside[node] && !neighbours.some((neighbour) => beside[neighbour])) {
      answers++;
      positives += Number(label === positiveClass);
    }
    hasPositive ||= label === positiveClass;
    hasOther ||= label !== positiveClass;
    if (label === positiveClass) for (const neighbour of neighbours) beside[neighbour] = 1;
  }
  return positives / answers;
}

/** Class 0 has these chances, and class 1 the rest. */
export function againstTheRest(chances: Float64Array): TopClasses {
  const both = new TopClasses(chances.length, 2);
  chances.forEach((chance, node) => {
    both.offer(node, 0, chance);
    both.offer(node, 1, 1 - chance);
  });
  return both;
}

/** Holds one class's probability down to these chances, and shares the rest among the other listed classes as before. */
export function cappedByChances(probabilities: TopClasses, label: number, chances: Float64Array): TopClasses {
  const { rows, width, classes, scores } = probabilities;
  const revised = new TopClasses(rows, width);
  for (let row = 0; row < rows; row++) {
    const [first, end] = [row * width, row * width + probabilities.length(row)];
    let others = 0;
    let chance = chances[row];
    for (let at = first; at < end; at++) {
      if (classes[at] === label) chance = Math.min(chance, scores[at]);
      else others += scores[at];
    }
    for (let at = first; at < end; at++) {
      if (classes[at] !== label) revised.offer(row, classes[at], ((1 - chance) * scores[at]) / others);
    }
    revised.offer(row, label, chance);
  }
  return revised;
}
