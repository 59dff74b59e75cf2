import { reactive, watch } from 'vue';
import { SondeError, type CallOptions, type JobStatus } from '../../core/contract';
import { follow, openCalls, runningJobs } from './client';
import { messageOf } from './notices';

export interface Job {
  running: boolean;
  stage?: string;
  fraction?: number;
  /** Why the last run failed, for a callout. A cancelled run leaves none. */
  error?: string;
  remedies?: SondeError['remedies'];
  /** Resolves to nothing when the work fails or is cancelled. A new run cancels the one before it. */
  run<Reply>(work: (options: Pick<CallOptions, 'signal' | 'onProgress'>) => Promise<Reply>): Promise<Reply | undefined>;
  cancel(): void;
}

/**
 * The state of one kind of long work. Keep it in a store, so that it outlives a change of step. Given the names of its
 * calls, it also follows one that was started before a reload or in another window.
 */
export function useJob(...calls: string[]): Job {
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
        update({ error: messageOf(error), remedies: error instanceof SondeError ? error.remedies : undefined });
        return undefined;
      } finally {
        update({ running: false });
      }
    },
    cancel: () => current?.abort(),
  });
  onJobFromElsewhere(calls, ({ id }) => job.running || job.run((options) => follow(id, options)));
  return job;
}

/** Hears of each running job of those calls that this window neither started nor follows. */
export function onJobFromElsewhere(calls: readonly string[], hear: (status: JobStatus) => unknown): void {
  watch(
    runningJobs,
    (jobs) => {
      const status = jobs.find(({ id, name }) => calls.includes(name) && !openCalls.value.includes(id));
      if (status) hear(status);
    },
    { immediate: true, flush: 'sync' },
  );
}
