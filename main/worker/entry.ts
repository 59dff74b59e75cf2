import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { LRUCache } from 'lru-cache';
import type { ChunkRef } from '../../core/project/chunks';
import { attempt, unwrap, type Result } from '../../core/result';
import { CANCELLED, CHUNK_SENT, type JobRequest, type WorkerMessage, type WorkerSetup } from './messages';
import { createMonitor } from './monitor';
import { WarmState } from './warm-state';

const KEPT_CHUNKS = 8;

const { flags, chunkPort } = workerData as WorkerSetup;
const state = new WarmState();
const chunks = new LRUCache<string, object>({
  max: KEPT_CHUNKS,
  memoMethod: ($chunk) => fetchChunk({ $chunk }) as object,
});

function post(message: WorkerMessage): void {
  parentPort!.postMessage(message);
}

/** Waits for the service to send the chunk, so a job is sent only what it reads. */
function fetchChunk(ref: ChunkRef): unknown {
  Atomics.store(flags, CHUNK_SENT, 0);
  post({ kind: 'chunk', ref });
  Atomics.wait(flags, CHUNK_SENT, 0);
  return unwrap(receiveMessageOnPort(chunkPort)!.message as Result);
}

function chunk<Value>(ref: ChunkRef<Value>): Value {
  return chunks.memo(ref.$chunk) as Value;
}

parentPort!.on('message', async (request: JobRequest) => {
  const monitor = createMonitor(
    () => Atomics.load(flags, CANCELLED) === 1,
    (stage, fraction, secondsLeft) => post({ kind: 'progress', stage, fraction, secondsLeft }),
  );
  const emit = (update: unknown): void => post({ kind: 'update', update });
  post({ kind: 'done', result: await attempt(() => state.run(request, { monitor, chunk, emit })) });
});
