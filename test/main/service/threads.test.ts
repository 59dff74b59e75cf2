import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gridGraph } from '../../../core/graph/generators';
import { ThreadLane } from '../../../main/service/jobs/thread-lane';
import { connectLocally } from '../../../main/service/local-client';
import { networkOf, startService } from '../../support/service';

function scriptedLane(size = 1) {
  const lane = new ThreadLane({ entry: join(import.meta.dirname, 'scripted-worker.mjs'), size });
  onTestFinished(() => lane.release());
  return (name: string) => {
    const cancellation = new AbortController();
    let onUpdate!: () => void;
    const started = new Promise<void>((resolve) => (onUpdate = resolve));
    const task = {
      request: { name, input: undefined },
      signal: cancellation.signal,
      onUpdate,
      onProgress() {},
      chunk: () => null!,
    };
    return { result: lane.run(task), started, cancel: () => cancellation.abort() };
  };
}

test('a job that heeds the flag hands in what it has, and its thread stays warm', async () => {
  const run = scriptedLane();
  const thread = await run('identify').result;
  const job = run('yielding');
  await job.started;
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  job.cancel();
  expect(await job.result).toBe('partial');
  vi.runAllTimers();
  expect(await run('identify').result).toBe(thread);
});

test('a job that ignores the flag is ended within half a second, and the next runs on a new thread', async () => {
  const run = scriptedLane();
  const [job, next] = [run('stubborn'), run('identify')];
  await job.started;
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  job.cancel();
  vi.advanceTimersByTime(499);
  await expect(job.result).rejects.toMatchObject({ code: 'cancelled' });
  expect(await next.result).toBeGreaterThan(0);
});

test('a waiting job is withdrawn at once, and a long job does not hold up a free thread', async () => {
  const run = scriptedLane(2);
  const long = run('yielding');
  expect(await run('identify').result).toBeGreaterThan(0);
  const [other, waiting] = [run('yielding'), run('stubborn')];
  waiting.cancel();
  await expect(waiting.result).rejects.toMatchObject({ code: 'cancelled' });
  [long, other].forEach((job) => job.cancel());
  await Promise.allSettled([long.result, other.result]);
});

test.each(['exit', 'crash'])('a thread that dies by %s fails its own job only', async (death) => {
  const run = scriptedLane();
  const [dying, next] = [run(death), run('identify')];
  await expect(dying.result).rejects.toThrow('No work is lost');
  expect(await next.result).toBeGreaterThan(0);
});

test('the built worker plans as the service does in its own thread', async () => {
  const plans = [];
  for (const threading of ['all', 'none'] as const) {
    const { service } = await startService({ network: networkOf(gridGraph(12, 9)), threading });
    const streamed: string[] = [];
    const { picks } = await service.plan.select({}, { onUpdate: ({ pick }) => streamed.push(pick.id) });
    expect(streamed).toEqual(picks.map(({ id }) => id));
    plans.push(picks);
  }
  expect(plans[0]).toEqual(plans[1]);
});

test('closing a project cancels its work, and nothing of it reaches the next project', async () => {
  const { service, project } = await startService({ network: networkOf(gridGraph(60, 60)), threading: 'all' });
  await service.plan.configure({ changes: { budget: 3000 } });
  let planning!: Promise<unknown>;
  await new Promise((onUpdate) => (planning = service.plan.select({}, { onUpdate }).catch((error) => error)));
  await service.project.openExample({ id: 'stations' });
  expect(await planning).toMatchObject({ code: 'cancelled' });
  expect(project().revision).toBe(0);
  expect((await service.plan.select({})).picks[0].id).toMatch(/^S\d{3}$/);
});

test('a second window follows a running plan from its first pick to its failure', async () => {
  const { service, host } = await startService({ network: networkOf(gridGraph(60, 60)), threading: 'all' });
  await service.plan.configure({ changes: { budget: 3000 } });
  const [own, followed]: unknown[][] = [[], []];
  await new Promise((begun) =>
    service.plan.select({}, { onUpdate: (update) => begun(own.push(update)) }).catch(() => {}),
  );
  let jobs;
  const { follow } = connectLocally(host, { onJobs: (running) => (jobs ??= running) });
  const following = follow(jobs[0].id, { onUpdate: (update) => followed.push(update) }).catch((error) => error);
  await service.project.openExample({ id: 'stations' });
  expect([await following, followed]).toEqual([expect.objectContaining({ code: 'cancelled' }), own]);
  expect(await follow(jobs[0].id)).toBeUndefined();
});

test('a bad request is refused at the door, in words', async () => {
  const { service, host } = await startService();
  await expect(service.project.undo()).rejects.toThrow('No project is open');
  await expect(service.project.updateQuestion({ settings: { sigma: 0 } })).rejects.toThrow(
    'Measurement noise (σ) must be greater than 0.',
  );
  const { call } = host.connect({ opened() {}, changed() {}, working() {}, updated() {} });
  for (const name of ['project.constructor', '__proto__.open', '']) {
    expect(await call('job', name, {})).toMatchObject({ ok: false, failure: { code: 'invalid-input' } });
  }
});
