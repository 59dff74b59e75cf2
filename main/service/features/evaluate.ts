import { evaluateCalls } from '../../../core/contract/evaluate';
import { SondeError } from '../../../core/errors';
import { comparisonChoices } from '../../../core/workflows/evaluate/choices';
import type { Experiment, Trial, TrialResult } from '../../../core/workflows/evaluate/trial-types';
import { summarize } from '../../../core/workflows/evaluate/summarize';
import { listTrials } from '../../../core/workflows/evaluate/trials';
import { RESULT_COLUMNS, resultRows } from '../../../core/workflows/evaluate/wording';
import { sum } from '../../../core/linalg/vectors';
import { questionOf } from '../../../core/project/document';
import type { SavedComparison } from '../../../core/project/evaluate';
import { experimentFor } from '../../../core/workflows/evaluate/experiment';
import type { Question } from '../../../core/project/question';
import { comparisonInputs } from '../../../core/project/staleness';
import { implement, type CallContext } from '../context';
import { withholdTruth } from './withhold';
import { forJobs } from './label/question';

/** Below this many nodes × trials, starting more threads costs more than they save. */
const WORTH_THREADS = 20_000;

export default implement(evaluateCalls, {
  async choices({ goal }, { project }) {
    return comparisonChoices(goal, await project.network());
  },

  async export({ question, path }, { project, files }) {
    const { comparison } = questionOf(project.document, question).evaluate;
    if (!comparison) throw new SondeError('invalid-input', 'There is no comparison to export. Run one first.');
    const rows = resultRows(comparison).map((row) => RESULT_COLUMNS.map((column) => row[column]));
    await files.writeTable(path, { header: RESULT_COLUMNS, rows });
  },

  async compare({ question: id, ...asked }, context) {
    const { project } = context;
    const remade = await withholdTruth(asked.truth, questionOf(project.document, id), context);
    const { document } = project;
    const question = questionOf(document, id);
    const network = await project.network();
    const settings = {
      ...asked,
      budgets: [...new Set(asked.budgets)].sort((a, b) => a - b),
      methods: [...new Set(asked.methods)],
    };
    const { experiment, notes } = experimentFor(question, network, settings);
    const comparison = summarize(experiment, await runTrials(context, question, experiment));
    const saved: SavedComparison = {
      ...comparison,
      methods: comparison.methods.map((method) => ({
        ...method,
        picks: method.picks.map((node) => network.ids[node]),
      })),
      settings,
      notes: [...remade, ...notes],
      time: Date.now(),
      inputs: comparisonInputs(document, question, settings),
    };
    await project.edit('compare methods', (draft) => {
      questionOf(draft, question.id).evaluate.comparison = saved;
    });
    return saved;
  },
});

/** Each thread takes the next trial as it comes free. The results keep the trials' order, whoever ran them. */
async function runTrials(context: CallContext, question: Question, experiment: Experiment): Promise<TrialResult[]> {
  const trials = listTrials(experiment);
  const shared = trials.length > 1 && trials.length * experiment.truth.labels.length >= WORTH_THREADS;
  const jobs = shared ? context.parallel : context.side;
  const results: TrialResult[] = [];
  const done = trials.map(() => 0);
  const failure = new AbortController();
  const waiting = trials.entries();

  function run(trial: Trial, index: number): Promise<TrialResult> {
    const onProgress = (_: string, fraction: number): void => {
      done[index] = fraction;
      context.monitor.progress('Comparing methods', sum(done) / trials.length);
    };
    return jobs.evaluate.simulate(
      { question: { ...forJobs(question), answers: [] }, experiment, trial },
      { onProgress, signal: failure.signal },
    );
  }

  async function work(): Promise<void> {
    for (const [index, trial] of waiting) {
      results[index] = await run(trial, index);
      done[index] = 1;
    }
  }

  try {
    await Promise.all(Array.from({ length: shared ? context.parallelism : 1 }, work));
  } finally {
    failure.abort();
  }
  return results;
}
