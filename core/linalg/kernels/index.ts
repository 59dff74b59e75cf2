import { runGradientStep } from './conjugate-gradients';
import {
  APPLY,
  BACKWARD,
  CLEAR,
  DISSECT,
  FACTOR,
  FORWARD,
  INVERT,
  PULL_ROOT,
  RECUR,
  RELAX_BACK,
  SUBSTITUTE,
  TANGENT,
  UPDATE,
  WEIGH_ROOT,
} from './constants';
import { runRootPass } from './dense-root';
import { runDissection } from './dissection';
import { factorPanel, tangentPanel } from './factor';
import { sleep, wake } from './host';
import { invertPanel } from './inverse';
import { countUp, FINISHED, job, SPINS, UNCLAIMED, waitUntil } from './job';
import { enterTask, firstColumn, firstPanelOf } from './panels';
import { runUpdate } from './rank-one';
import { useScratch } from './scratch';
import { backwardPanel, forwardPanel } from './solve';
import { runRecurrence } from './sparse-product';
import { runVectorPass } from './vectors';

export { createBuckets, fileNode, takeLowestNode, unfileNode } from './buckets';
export { addLandmark, searchFrom } from './dissection';
export { growTree, postorder } from './elimination-tree';
export { gatherLane, scatterLane } from './lanes';
export { eliminateSome, startElimination } from './minimum-fill';
export { multiply, multiplyTransposed } from './product';
export { touched } from './memory';
export { scratchBytes } from './scratch';

export function setOperands(structure: usize, first: usize, second: usize, third: usize, fourth: usize): void {
  job().structure = structure;
  job().first = first;
  job().second = second;
  job().third = third;
  job().fourth = fourth;
}

/** Offers the tasks to all threads. Sleeping helpers are woken only if `shared`. */
export function openJob(kind: i32, taskCount: i32, done: usize, scratch: usize, bytes: usize, shared: bool): void {
  memory.fill(done, 0, (taskCount as usize) << 2);
  job().kind = kind;
  job().taskCount = taskCount;
  job().done = done;
  job().scratch = scratch;
  job().scratchBytes = bytes;
  job().finished = 0;
  job().naps = 0;
  job().failedColumn = i32.MAX_VALUE;
  atomic.store<i32>(UNCLAIMED, taskCount);
  if (shared) wake(UNCLAIMED);
}

/**
 * Claims the next task and runs it. Tasks are claimed in an order in which each needs only earlier ones, so no wait
 * can last for ever. Returns how many were unclaimed: 0 when there was nothing to do.
 */
export function runNextTask(thread: i32): i32 {
  let unclaimed = atomic.load<i32>(UNCLAIMED);
  while (unclaimed > 0 && atomic.cmpxchg<i32>(UNCLAIMED, unclaimed, unclaimed - 1) != unclaimed) {
    unclaimed = atomic.load<i32>(UNCLAIMED);
  }
  if (unclaimed == 0) return 0;
  const kind = job().kind;
  const isBackward = kind == INVERT || kind == BACKWARD || kind == SUBSTITUTE || kind == RELAX_BACK;
  const task = isBackward ? unclaimed - 1 : job().taskCount - unclaimed;
  useScratch(job().scratch + job().scratchBytes * thread, job().fourth as i32);
  if (kind >= CLEAR) runVectorPass(kind, task);
  else if (kind >= APPLY) runGradientStep(kind, task, job().structure);
  else if (kind == RECUR) runRecurrence(task, job().structure, job().first, job().second, job().third);
  else if (kind >= PULL_ROOT) runRootPass(kind == WEIGH_ROOT, task, job().first, job().second, job().third);
  else if (kind == DISSECT) runDissection(task, job().structure, job().first, job().second != 0);
  else if (kind == UPDATE) runUpdate(task, job().first, job().second, job().third);
  else runPanels(kind, task, job().first, job().second, job().third, job().fourth != 0);
  countUp(job().done + ((task as usize) << 2));
  countUp(FINISHED);
  return unclaimed;
}

/** Withdraws the unclaimed tasks and waits for the others. Returns the column that failed, or −1. */
export function closeJob(): i32 {
  waitUntil(FINISHED, job().taskCount - atomic.xchg<i32>(UNCLAIMED, 0));
  return job().failedColumn == i32.MAX_VALUE ? -1 : job().failedColumn;
}

/** Whether a thread had to sleep for another during the last job. */
export function wasStalled(): bool {
  return job().naps > 0;
}

/** One sweep often follows another at once, so it watches for a while first. */
export function sleepUntilJob(): void {
  for (let tries = 0; tries < SPINS / 4; tries++) if (atomic.load<i32>(UNCLAIMED) > 0) return;
  sleep(UNCLAIMED, 0, Infinity);
}

export function markBroken(): void {
  job().broken = 1;
}

function runPanels(kind: i32, task: i32, factor: usize, second: usize, third: usize, blocked: bool): void {
  enterTask(job().structure, task);
  const start = firstPanelOf(task);
  const end = firstPanelOf(task + 1);
  if (kind == FACTOR) for (let panel = start; panel < end; panel++) factorPanel(panel, factor);
  if (kind == TANGENT)
    for (let panel = start; panel < min(end, third as i32); panel++) tangentPanel(panel, factor, second);
  if (kind == INVERT)
    for (let panel = end - 1; panel >= start; panel--) invertPanel(panel, factor, second, third as i32);
  if (kind == FORWARD && blocked) forward(true, start, end, factor, second, third);
  if (kind == FORWARD && !blocked) inline.always(forward(false, start, end, factor, second, third));
  if (kind == BACKWARD && blocked) backward(true, start, end, factor, second);
  if (kind == BACKWARD && !blocked) inline.always(backward(false, start, end, factor, second));
}

// Inlined, so that each is compiled once for a single column and once for a block.

function forward(blocked: bool, start: i32, end: i32, factor: usize, x: usize, reached: usize): void {
  for (let panel = start; panel < end; panel++)
    inline.always(forwardPanel(blocked, panel, start, end, factor, x, reached));
}

function backward(blocked: bool, start: i32, end: i32, factor: usize, x: usize): void {
  const beyond = firstColumn(end);
  for (let panel = end - 1; panel >= start; panel--) inline.always(backwardPanel(blocked, panel, beyond, factor, x));
}
