import { randomInt } from 'node:crypto';
import { conclusionCalls } from '../../../core/contract/conclusions';
import { SondeError } from '../../../core/errors';
import { goals } from '../../../core/goals';
import { withAuditStopped } from '../../../core/project/audits';
import { questionOf } from '../../../core/project/document';
import { fingerprint } from '../../../core/project/fingerprint';
import { estimateInputs } from '../../../core/project/staleness';
import { conclude } from '../../../core/workflows/conclusions/conclusions';
import { drawAudit } from '../../../core/workflows/conclusions/draw-audit';
import type { LearningCurve } from '../../../core/workflows/conclusions/learning-curve';
import { implement } from '../context';
import { currentEstimates } from './label/estimates';
import { editQuestion, forJobs } from './label/question';

/** Short enough to copy from a report. */
const SEEDS = 1_000_000;

export default implement(conclusionCalls, {
  async get({ question: id }, context) {
    const { project } = context;
    const question = questionOf(project.document, id);
    const [network, estimates] = await Promise.all([project.network(), currentEstimates(context, question, false)]);
    return conclude(question, network, estimates);
  },

  async learningCurve({ question: id }, context) {
    const { project, side } = context;
    const question = questionOf(project.document, id);
    if (goals[question.goal].search) return undefined;
    // Filled in once the job has succeeded, so that a cancelled one is not remembered.
    const kept = project.memo<{ learningCurve?: LearningCurve }>(
      'learningCurve',
      estimateInputs(project.document, question),
      () => ({}),
    );
    if (!('learningCurve' in kept)) {
      const estimates = await currentEstimates(context, question, false);
      Object.assign(kept, {
        learningCurve: await side.label.learningCurve({ question: forJobs(question), estimates }),
      });
    }
    return kept.learningCurve;
  },

  setOptions: ({ question, options }, { project }) =>
    editQuestion(project, question, 'change the settings', (draft, saved) => {
      if (fingerprint(options) !== fingerprint(saved.label.conclusions)) draft.label.conclusions = options;
    }),

  async startAudit({ question: id, size, seed = randomInt(SEEDS) }, context) {
    const { project } = context;
    const question = questionOf(project.document, id);
    const inputs = estimateInputs(project.document, question);
    const [network, estimates] = await Promise.all([project.network(), currentEstimates(context, question, false)]);
    let sample!: string[];
    await editQuestion(project, question.id, 'start an audit', (draft, saved) => {
      if (inputs !== estimateInputs(project.document, saved)) {
        throw new SondeError('invalid-input', 'The answers changed while the audit was drawn. Start it again.');
      }
      const audit = drawAudit(saved, network, estimates, { size, seed, time: Date.now() });
      draft.label.audits = [...withAuditStopped(saved), audit];
      sample = audit.nodes.map((node) => node.id);
    });
    return { sample, seed };
  },

  stopAudit: ({ question }, { project }) =>
    editQuestion(project, question, 'stop the audit', (draft, saved) => (draft.label.audits = withAuditStopped(saved))),
});
