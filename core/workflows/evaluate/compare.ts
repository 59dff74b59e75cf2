import type { Model } from '../../model/model';
import { unmonitored, type Monitor } from '../../monitor';
import type { Comparison } from '../../project/comparison';
import type { Experiment } from './trial-types';
import { runTrial } from './simulate';
import { summarize } from './summarize';
import { listTrials } from './trials';

/** A whole comparison on the calling thread. The service shares the same trials out among several. */
export function compare(model: Model, experiment: Experiment, monitor: Monitor = unmonitored): Comparison {
  const results = listTrials(experiment).map((trial) => runTrial(model, experiment, trial, monitor));
  return summarize(experiment, results);
}
