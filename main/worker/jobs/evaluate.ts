import type { Experiment, Trial, TrialResult } from '../../../core/workflows/evaluate/trial-types';
import { runTrial } from '../../../core/workflows/evaluate/simulate';
import type { Question } from '../../../core/project/question';
import type { JobContext } from '../context';

interface TrialInput {
  question: Question;
  experiment: Experiment;
  trial: Trial;
}

export function simulate(input: TrialInput, context: JobContext): TrialResult {
  return runTrial(context.model(input.question), input.experiment, input.trial, context.monitor);
}
