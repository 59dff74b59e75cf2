import type { ClassCheck, ValueCheck } from '../inference/checks';
import type { ClassEstimates } from '../inference/classes';
import type { ValueEstimates } from '../inference/values';
import type { AnswerLabel, Subject } from './goal';

/** An answer that the others contradict. */
export interface Suspect extends Subject {
  label: AnswerLabel;
  predicted: AnswerLabel;
  /** For classes, the probability of `predicted`. For values, the distance in standard deviations. */
  strength: number;
}

/** What the latest answers did: the share of nodes whose class changed, or the root mean square change of the values. */
export interface Change {
  answers: number;
  amount: number;
}

export interface Counts {
  /** How many answers the estimates rest on. */
  used: number;
  /** How many nodes the question is about, and how many of those have no answer in their component. */
  scored: number;
  withoutEvidence: number;
  /** For each class, how many of the scored nodes with evidence it is the estimate of. Empty for values. */
  tally: number[];
  /** The attributes in use that all but equal the answers. */
  copies: string[];
  /** Absent until there are two answers. */
  change?: Change;
}

export interface ValueResult extends Omit<ValueEstimates, 'check'>, Counts {
  kind: 'values';
  check: Omit<ValueCheck, 'suspects'> & { suspects: Suspect[] };
}

export interface ClassResult extends Omit<ClassEstimates, 'check'>, Counts {
  kind: 'classes';
  /** What the indices of `predicted` and `ranking` stand for. */
  classes: readonly string[];
  check: Omit<ClassCheck, 'suspects'> & { suspects: Suspect[] };
}

/** What a question's answers say about every node, by node index. */
export type Estimates = ValueResult | ClassResult;

/** A node's value or class, and nothing where there is no evidence. */
export function estimateOf(estimates: Estimates, node: number): AnswerLabel | undefined {
  return estimates.evidence[node] ? guessFor(estimates, node) : undefined;
}

/** The estimate or, without evidence, the overall level or commonest class. That is what a score counts. */
export function guessFor(estimates: Estimates, node: number): AnswerLabel {
  return estimates.kind === 'values' ? estimates.mean[node] : estimates.classes[estimates.predicted[node]];
}

/** The standard deviation of a value, or the chance that the class is wrong. NaN where there is no evidence. */
export function uncertaintyOf(estimates: Estimates, node: number): number {
  if (!estimates.evidence[node]) return NaN;
  return estimates.kind === 'values' ? estimates.deviation[node] : 1 - estimates.confidence[node];
}

/** The chance that a node is of a class: 0 if that is not among its likeliest, and NaN where there is no evidence. */
export function probabilityOf({ evidence, ranking }: ClassResult, node: number, label: number): number {
  if (!evidence[node]) return NaN;
  for (let at = node * ranking.width; at < (node + 1) * ranking.width; at++) {
    if (ranking.classes[at] === label) return ranking.probabilities[at];
  }
  return 0;
}
