import type { MessagePort } from 'node:worker_threads';
import type { Network } from '../../core/graph/network';
import type { ChunkRef } from '../../core/project/chunks';
import type { Result } from '../../core/result';

export interface JobRequest {
  /** The feature and its job: `plan.select`. */
  name: string;
  input: unknown;
  network?: ChunkRef<Network>;
}

/** A busy worker receives no messages, so the service reaches it through these slots of shared memory. */
export const CANCELLED = 0;
export const CHUNK_SENT = 1;

export interface WorkerSetup {
  flags: Int32Array;
  /** Carries the `Result` of each request for a chunk. */
  chunkPort: MessagePort;
}

export type WorkerMessage =
  | { kind: 'progress'; stage: string; fraction: number; secondsLeft?: number }
  | { kind: 'update'; update: unknown }
  | { kind: 'chunk'; ref: ChunkRef }
  | { kind: 'done'; result: Result };
