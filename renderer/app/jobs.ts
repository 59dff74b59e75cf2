import { reactive } from 'vue';
import type { CallOptions } from '../../core/contract';
import { messageOf } from './notices';

export interface Job {
  running: boolean;
  stage?: string;
  fraction?: number;
  /** Why the last run failed, for a callout. A cancelled run leaves none. */
  error?: string;
  /** Resolves to nothing when the work fails or is cancelled. A new run cancels the one before it. */
  run<Reply>(work: (options: Pick<CallOptions, 'signal' | 'onProgress'>) => Promise<Reply>): Promise<Reply | undefined>;
  cancel(): void;
}

/** The state of one kind of long work. Keep it in a store, so that it outlives a change of step. */
export function useJob(): Job {
  let current: AbortController | undefined;
  const job: Job = reactive<Job>({
    running: false,
    async run(work) {
      current?.abort();
      const own = (current = new AbortController());
      const update = (change: Partial<Job>): void => void (current === own && Object.assign(job, change));
      update({ running: true, stage: undefined, fraction: undefined, error: undefined });
      try {
        return await work({ signal: own.signal, onProgress: (stage, fraction) => update({ stage, fraction }) });
      } catch (error) {
        update({ error: messageOf(error) });
        return undefined;
      } finally {
        update({ running: false });
      }
    },
    cancel: () => current?.abort(),
  });
  return job;
}
