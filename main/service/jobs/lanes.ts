import { usableCores } from '../../cores';
import { distPath } from '../../paths';
import { InlineLane } from './inline-lane';
import type { Lane } from './lane';
import { ThreadLane } from './thread-lane';

/** Which jobs leave the service's thread. A window needs `all`; a one-shot command is fastest with `parallel`. */
export type Threading = 'all' | 'parallel' | 'none';

export type Lanes = Record<'worker' | 'side' | 'parallel', Lane>;

/** Each thread holds its own factor, so memory rather than cores sets the limit on large machines. */
export const parallelism = Math.min(usableCores(), 4);

/** Enough for a layout, a report and a training at once. */
const SIDE_THREADS = 3;
const IDLE_MS = 30_000;

export function createLanes(threading: Threading): Lanes {
  const entry = distPath('worker.js');
  const inline = new InlineLane();
  if (threading === 'none') return { worker: inline, side: inline, parallel: inline };

  // Shares of one job divide the cores, since the kernels' helper threads spin while they wait for each other.
  const env = { ...process.env, SONDE_THREADS: String(Math.floor(usableCores() / parallelism)) };
  const parallel = new ThreadLane({ entry, size: parallelism, idleMs: IDLE_MS, env });
  if (threading === 'parallel') return { worker: inline, side: inline, parallel };
  const side = new ThreadLane({ entry, size: SIDE_THREADS, idleMs: IDLE_MS });
  return { worker: new ThreadLane({ entry, size: 1 }), side, parallel };
}
