import { sum } from '../linalg/vectors';
import { probabilitiesOf } from './calibration';
import { judge, MOST_SUSPECTS, summarise, type ClassCheck } from './checks';
import type { ClassAnalysis } from './class-analysis';

/** A label looks wrong when the others give one other class at least this probability. */
const SUSPECT_PROBABILITY = 0.75;

/** How the graph alone, without the fall-back on the classes' shares, foretells each label from the others. */
export function checkClasses({
  numbered,
  labelOf,
  leftOut,
  leftOutCalibration: calibration,
}: ClassAnalysis): ClassCheck {
  const { nodes, classOf, members } = numbered;
  const { top, choices } = leftOut;
  const probabilities = probabilitiesOf(leftOut, calibration);
  const tested = [...nodes.keys()].filter((at) => choices[at] > 0);
  const misses = (positions: number[]): number[] =>
    positions.map((at) => Number(top.classes[at * top.width] !== classOf[at]));
  // Left out in earnest, the commonest class would lose every tie, and the graph would look the better for it.
  const trivialMisses = (positions: number[]): number[] =>
    positions.map((at) => Number(calibration.commonest !== classOf[at]));
  const shareRight = (missed: number[]): number => (missed.length > 0 ? 1 - sum(missed) / missed.length : 0);

  // Nothing could foretell the only label of a class, so it is no evidence against the graph.
  const foreseeable = tested.filter((at) => members[classOf[at]].length > 1);
  const verdict = judge(misses(foreseeable), trivialMisses(foreseeable));
  const suspects = foreseeable
    .map((at) => ({
      node: nodes[at],
      label: labelOf[classOf[at]],
      predicted: labelOf[probabilities.classes[at * top.width]],
      probability: probabilities.scores[at * top.width],
    }))
    .filter(({ label, predicted, probability }) => predicted !== label && probability >= SUSPECT_PROBABILITY)
    .sort((a, b) => b.probability - a.probability);
  return {
    count: tested.length,
    accuracy: shareRight(misses(tested)),
    trivialAccuracy: shareRight(trivialMisses(tested)),
    verdict,
    summary: summarise(verdict, 'labels'),
    suspects: verdict === 'not-predictive' ? [] : suspects.slice(0, MOST_SUSPECTS),
  };
}
