import type { MigrationStep } from './step';

const ADAPTIVE = ['classes', 'positives', 'model-change', 'tsa', 'min-norm', 'soft-labels', 'lookahead'];

/** A plan says whether its method reads the answers. */
export const markAdaptivePlans: MigrationStep = ({ questions }) => {
  for (const plan of questions.flatMap(({ plan }) => plan.plans)) {
    Object.assign(plan, { adaptive: ADAPTIVE.includes(plan.method) });
  }
};
