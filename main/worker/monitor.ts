import { SondeError } from '../../core/errors';
import type { Monitor } from '../../core/monitor';
import { MOST_THREADS, usableCores } from '../cores';
import { TimeLeft } from './time-left';

export type ProgressListener = (stage: string, fraction: number, secondsLeft?: number) => void;

const PROGRESS_INTERVAL_MS = 80;

export function cancelledError(): SondeError {
  return new SondeError('cancelled', 'Cancelled.');
}

/** A monitor that passes on a dozen reports a second, however many it is given. */
export function createMonitor(isCancelled: () => boolean, report: ProgressListener): Monitor {
  let lastReport = -Infinity;
  const timeLeft = new TimeLeft(Math.min(usableCores(), MOST_THREADS));
  return {
    progress(stage, fraction) {
      const now = performance.now();
      if (now - lastReport < PROGRESS_INTERVAL_MS) return;
      lastReport = now;
      report(stage, fraction, timeLeft.update(stage, fraction, now / 1000));
    },
    expect(stages) {
      timeLeft.expect(stages, performance.now() / 1000);
      lastReport = -Infinity;
    },
    checkpoint() {
      if (isCancelled()) throw cancelledError();
    },
  };
}
