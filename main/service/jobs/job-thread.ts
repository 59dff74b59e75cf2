import { MessageChannel, Worker } from 'node:worker_threads';
import { SondeError } from '../../../core/errors';
import type { ChunkRef } from '../../../core/project/chunks';
import { attempt, unwrap, type Result } from '../../../core/result';
import { systemCode } from '../../file-error';
import { kernelModule } from '../../kernel-module';
import { CANCELLED, CHUNK_SENT, type WorkerMessage, type WorkerSetup } from '../../worker/messages';
import { cancelledError } from '../../worker/monitor';
import type { Task } from './lane';

/** How long a cancelled job has to hand in what it has, before its thread is ended. */
const GRACE_MS = 400;

/** One worker thread, running one job at a time. It holds nothing that the project does not, so it may end at any time. */
export class JobThread {
  alive = true;
  private readonly worker: Worker;
  private readonly flags = new Int32Array(new SharedArrayBuffer(8));
  private readonly chunkChannel = new MessageChannel();
  private current?: { task: Task; resolve(result: Result): void; reject(error: unknown): void };

  constructor(entry: string, env?: NodeJS.ProcessEnv) {
    const workerData: WorkerSetup = { flags: this.flags, chunkPort: this.chunkChannel.port2 };
    // Compiled before the thread starts, so that it inherits them.
    kernelModule();
    this.worker = new Worker(entry, { env, workerData, transferList: [workerData.chunkPort] });
    this.worker.on('message', (message: WorkerMessage) => this.receive(message));
    this.worker.on('error', (error) => void this.end(deathError(error)));
    this.worker.on('exit', () => void this.end(deathError()));
  }

  async run(task: Task): Promise<unknown> {
    let grace: NodeJS.Timeout | undefined;
    const cancel = (): void => {
      Atomics.store(this.flags, CANCELLED, 1);
      grace = setTimeout(() => void this.end(), GRACE_MS);
    };
    Atomics.store(this.flags, CANCELLED, 0);
    task.signal.addEventListener('abort', cancel);
    try {
      const result = await new Promise<Result>((resolve, reject) => {
        this.current = { task, resolve, reject };
        this.worker.postMessage(task.request);
      });
      // After an unforeseen error, such as a trap in a kernel, the warm state cannot be trusted.
      if (!result.ok && !result.failure.code) void this.end();
      return unwrap(result);
    } finally {
      this.current = undefined;
      clearTimeout(grace);
      task.signal.removeEventListener('abort', cancel);
    }
  }

  async end(reason: Error = cancelledError()): Promise<void> {
    this.alive = false;
    this.current?.reject(reason);
    this.chunkChannel.port1.close();
    await this.worker.terminate();
  }

  private receive(message: WorkerMessage): void {
    if (!this.current) return;
    const { task, resolve } = this.current;
    if (message.kind === 'progress') task.onProgress(message.stage, message.fraction, message.secondsLeft);
    else if (message.kind === 'update') task.onUpdate(message.update);
    else if (message.kind === 'chunk') void this.sendChunk(task, message.ref);
    else resolve(message.result);
  }

  private async sendChunk(task: Task, ref: ChunkRef): Promise<void> {
    this.chunkChannel.port1.postMessage(await attempt(() => task.chunk(ref)));
    Atomics.store(this.flags, CHUNK_SENT, 1);
    Atomics.notify(this.flags, CHUNK_SENT);
  }
}

function deathError(cause?: Error): SondeError {
  if (systemCode(cause) === 'ERR_WORKER_OUT_OF_MEMORY') {
    return new SondeError('too-large', 'The computation ran out of memory. No work is lost; try a smaller job.');
  }
  const detail = cause ? ` (${cause.message})` : '';
  return new SondeError('io', `The computation stopped unexpectedly${detail}. No work is lost; try again.`);
}
