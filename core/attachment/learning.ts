import type { Monitor } from '../monitor';
import { createRandom } from '../random';
import { defaultRate, descend, randomAttachment } from './descent';
import { solveDual } from './dual-solver';
import { costOf, maskedProblem, type Attachment, type Problem } from './problem';
import type { AttachmentSettings } from './settings';
import type { ArrivalStatistics } from './statistics';

export interface Learned extends Attachment {
  /** From the dual solver only. */
  readonly lowerBound?: number;
}

/** Runs the solver of the settings. `onTrace` hears each point of the convergence trace. */
export function learn(
  problem: Problem,
  seen: ArrivalStatistics,
  settings: AttachmentSettings,
  monitor: Monitor,
  onTrace?: (point: number) => void,
): Learned {
  const { solver, steps, seed } = settings;
  if (solver === 'dual') {
    return solveDual(problem, (bound) => {
      monitor.checkpoint();
      onTrace?.(bound);
    });
  }
  const drawn = randomAttachment(problem, createRandom(seed));
  const start = {
    p: solver === 'only-w' ? seen.rate : drawn.p,
    w: solver === 'only-p' ? maskedProblem(problem.z, seen).target : drawn.w,
  };
  const rate = defaultRate(problem, seen.count);
  const rateP = solver === 'only-w' ? 0 : (settings.rateP ?? rate);
  const rateW = solver === 'only-p' ? 0 : (settings.rateW ?? rate);
  onTrace?.(costOf(problem, start));
  return descend(problem, start, { steps, rateP, rateW }, (current) => {
    monitor.checkpoint();
    onTrace?.(costOf(problem, current));
  });
}
