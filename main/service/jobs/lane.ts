import type { ChunkRef } from '../../../core/project/chunks';
import type { JobContext } from '../../worker/context';
import type { jobModules } from '../../worker/jobs';
import type { JobRequest } from '../../worker/messages';

export interface JobOptions<Update = unknown> {
  onUpdate?: (update: Update) => void;
  /** Takes the job's progress, which otherwise is the progress of the whole call. */
  onProgress?: (stage: string, fraction: number, secondsLeft?: number) => void;
  /** Cancels this job alone. Cancelling the call cancels it too. */
  signal?: AbortSignal;
}

type Remote<Job> = Job extends (input: infer Input, context: JobContext<infer Update>) => infer Result
  ? (input: Input, options?: JobOptions<Update>) => Promise<Awaited<Result>>
  : never;

type Modules = { [Feature in keyof typeof jobModules]: Awaited<ReturnType<(typeof jobModules)[Feature]>> };

/** `await jobs.plan.select(input)` */
export type Jobs = { [Feature in keyof Modules]: { [Name in keyof Modules[Feature]]: Remote<Modules[Feature][Name]> } };

export interface Task extends Required<JobOptions> {
  request: JobRequest;
  chunk<Value>(ref: ChunkRef<Value>): Value;
}

/** A place where jobs run. */
export interface Lane {
  run(task: Task): Promise<unknown>;
  /** Frees the memory kept for the next job. The lane can be used again. */
  release(): Promise<void>;
}
