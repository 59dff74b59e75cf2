import { sleep, wake } from './host';

/** The work in hand, at a fixed address where every thread finds it. */
@unmanaged
class Job {
  /** Tasks that no thread has claimed. Helpers sleep on this word. */
  unclaimed: i32;
  finished: i32;
  /** Set when a thread has died, so that nobody waits for its task. */
  broken: i32;
  /** The first column whose pivot was not positive, or the largest i32. */
  failedColumn: i32;
  /** How often a thread has gone to sleep waiting for another. */
  naps: i32;
  /** Keeps the words above, which threads fight over, off the cache line of the words below. */
  padding0: v128;
  padding1: v128;
  padding2: v128;
  kind: i32;
  taskCount: i32;
  /** One word a task, 1 once it is done. */
  done: usize;
  scratch: usize;
  scratchBytes: usize;
  /** Where the structure of the matrix is described. */
  structure: usize;
  /** Addresses and sizes, whose meaning depends on the kind. */
  first: usize;
  second: usize;
  third: usize;
  fourth: usize;
}

export const JOB_ADDRESS: usize = 1024;

export function job(): Job {
  return changetype<Job>(JOB_ADDRESS);
}

/** About a fifth of a millisecond. */
export const SPINS = 400000;
/** A sleeper looks this often whether a thread has died. */
const NAP_MILLISECONDS: f64 = 50;

/** Waits until the word reaches the value. Most waits last microseconds, so it spins before it sleeps. */
export function waitUntil(address: usize, value: i32): void {
  for (let tries = 0; ; tries++) {
    const seen = atomic.load<i32>(address);
    if (seen >= value) return;
    if (tries < SPINS) continue;
    if (job().broken) unreachable();
    atomic.add<i32>(NAPS, 1);
    sleep(address, seen, NAP_MILLISECONDS);
  }
}

export function countUp(address: usize): void {
  atomic.add<i32>(address, 1);
  if (atomic.load<i32>(NAPS) > 0) wake(address);
}

export function reportFailedColumn(column: i32): void {
  const address = JOB_ADDRESS + offsetof<Job>('failedColumn');
  for (let seen = atomic.load<i32>(address); column < seen; seen = atomic.load<i32>(address)) {
    atomic.cmpxchg<i32>(address, seen, column);
  }
}

export const UNCLAIMED: usize = JOB_ADDRESS + offsetof<Job>('unclaimed');
export const FINISHED: usize = JOB_ADDRESS + offsetof<Job>('finished');
const NAPS: usize = JOB_ADDRESS + offsetof<Job>('naps');
