import type { Experiment, Trial, TrialResult } from '../../../core/workflows/evaluate/trial-types';
import { runTrial } from '../../../core/workflows/evaluate/simulate';
import type { Question } from '../../../core/project/question';
import type { JobContext } from '../context';

interface TrialInput extends Pick<Question, 'settings' | 'priorMatrix'> {
  experiment: Experiment;
  trial: Trial;
}

export function simulate({ settings, priorMatrix, experiment, trial }: TrialInput, context: JobContext): TrialResult {
  return runTrial(context.model(settings, priorMatrix), experiment, trial, context.monitor);
}
