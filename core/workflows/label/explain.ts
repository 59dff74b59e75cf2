import { goals } from '../../goals';
import { estimatorOf } from '../../goals/estimators';
import type { AnswerLabel, Subject } from '../../goals/goal';
import { contributionsAt, wordsAt, type WeighedWord } from '../../inference/explanation';
import { sum } from '../../linalg/vectors';
import type { Question } from '../../project/question';
import { evidenceOf, type Setting } from './estimator';

/** Why a node has its estimate. */
export interface Explanation {
  /** Weightiest first. `share` runs from −1 to 1, and is negative where the view lowers the estimate or speaks against it. */
  reasons: { title: string; text: string; share: number }[];
  /** The answered nodes that it is most like. */
  like: (Subject & { label: AnswerLabel })[];
  words: WeighedWord[];
}

const LEAST_SHARE = 0.04;
const MOST_REASONS = 5;

export function explain(question: Question, node: number, setting: Setting): Explanation {
  const { model, monitor } = setting;
  const evidence = evidenceOf(question, setting);
  const attribution =
    evidence.answers.length > 0 && estimatorOf[question.goal].attribute(model, evidence, node, monitor);
  if (!attribution) return { reasons: [], like: [], words: [] };
  const { views, likest } = contributionsAt(node, attribution, monitor);
  const total = sum(views.map(({ effect }) => Math.abs(effect)));
  return {
    reasons: views
      .filter(({ effect }) => Math.abs(effect) > LEAST_SHARE * total)
      .slice(0, MOST_REASONS)
      .map(({ title, effect }) => ({
        title,
        text: attribution.describe(effect, Math.abs(effect) / total),
        share: effect / total,
      })),
    like: likest.map((at) => {
      const { id, measurement, label } = evidence.answers[at];
      return { id, measurement, label: goals[question.goal].numeric ? label : evidence.classes[label] };
    }),
    words: wordsAt(node, attribution),
  };
}
