import { availableParallelism } from 'node:os';
import { distPath } from '../../paths';
import { InlineLane } from './inline-lane';
import type { Lane } from './lane';
import { ThreadLane } from './thread-lane';

/** Which jobs leave the service's thread. A window needs `all`; a one-shot command is fastest with `parallel`. */
export type Threading = 'all' | 'parallel' | 'none';

export type Lanes = Record<'worker' | 'side' | 'parallel', Lane>;

/** Each thread holds its own factor, so memory rather than cores sets the limit on large machines. */
export const parallelism = Math.min(availableParallelism(), 4);

const SIDE_IDLE_MS = 30_000;

export function createLanes(threading: Threading): Lanes {
  const entry = distPath('worker.js');
  const inline = new InlineLane();
  const pool = (size: number): Lane => new ThreadLane({ entry, size, idleMs: SIDE_IDLE_MS });
  if (threading === 'all')
    return { worker: new ThreadLane({ entry, size: 1 }), side: pool(3), parallel: pool(parallelism) };
  return { worker: inline, side: inline, parallel: threading === 'parallel' ? pool(parallelism) : inline };
}
