import { parentPort, threadId, workerData } from 'node:worker_threads';

// Speaks the worker's protocol, and misbehaves on request.
const jobs = {
  identify: () => threadId,
  yielding() {
    while (Atomics.load(workerData.flags, 0) === 0);
    return 'partial';
  },
  stubborn() {
    for (;;);
  },
  exit: () => process.exit(1),
  crash() {
    throw new Error('out of the blue');
  },
};

parentPort.on('message', ({ name }) => {
  parentPort.postMessage({ kind: 'update', update: 'started' });
  parentPort.postMessage({ kind: 'done', result: { ok: true, value: jobs[name]() } });
});
