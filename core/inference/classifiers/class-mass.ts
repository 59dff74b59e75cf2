import * as z from 'zod';
import { SondeError } from '../../errors';
import { scale, sum } from '../../linalg/vectors';
import { parameter } from '../../parameters';
import { defineClassifier } from './classifier';
import { harmonicScores } from './laplace';

/** The harmonic scores, with each class's total over the unlabelled nodes scaled to its share. */
export const classMass = defineClassifier({
  id: 'class-mass',
  title: 'Harmonic with class mass',
  parameters: z.object({
    shares: parameter(z.array(z.number().nonnegative()).optional(), {
      title: 'Class shares',
      description: 'How common each class is, in the order of the classes. Chosen labels are no random sample.',
      placeholder: 'one more than the labels of each',
    }),
  }),
  prepare: (model, { shares }, monitor) => ({
    scores(labels) {
      if (shares && labels.classes.some((label) => label >= shares.length)) {
        throw new SondeError('invalid-input', `There are more classes than the ${shares.length} shares given.`);
      }
      const scores = harmonicScores(model, model.graph, labels, { monitor });
      scores.forEach((score, column) => {
        for (const node of labels.nodes) score[node] = 0;
        const share = shares?.[labels.classes[column]] ?? 1 + labels.columns.filter((own) => own === column).length;
        scale(score, share / (sum(score) || 1));
      });
      return scores;
    },
    [Symbol.dispose]() {},
  }),
});
