import { SondeError } from '../../core/errors';
import type { Monitor } from '../../core/monitor';

const PROGRESS_INTERVAL_MS = 80;

export function cancelledError(): SondeError {
  return new SondeError('cancelled', 'Cancelled.');
}

/** A monitor that passes on a dozen reports a second, however many it is given. */
export function createMonitor(isCancelled: () => boolean, report: Monitor['progress']): Monitor {
  let lastReport = -Infinity;
  return {
    progress(stage, fraction) {
      const now = performance.now();
      if (now - lastReport < PROGRESS_INTERVAL_MS) return;
      lastReport = now;
      report(stage, fraction);
    },
    checkpoint() {
      if (isCancelled()) throw cancelledError();
    },
  };
}
