import { cancelledError } from '../../worker/monitor';
import { JobThread } from './job-thread';
import type { Lane, Task } from './lane';

export interface ThreadLaneOptions {
  entry: string;
  size: number;
  env?: NodeJS.ProcessEnv;
  /** Ends the threads after this long without work, which is the only way to hand back their kernel memory. */
  idleMs?: number;
}

/** Runs jobs on up to `size` threads, started on demand and replaced when they die. */
export class ThreadLane implements Lane {
  /** The last one is the warmest. */
  private idle: JobThread[] = [];
  private readonly busy = new Set<JobThread>();
  private readonly waiting: (() => void)[] = [];
  private idleTimer?: NodeJS.Timeout;

  constructor(private readonly options: ThreadLaneOptions) {}

  run(task: Task): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (task.signal.aborted) throw cancelledError();
      const start = (): void => {
        task.signal.removeEventListener('abort', withdraw);
        this.runNow(task).then(resolve, reject);
      };
      const withdraw = (): void => {
        this.waiting.splice(this.waiting.indexOf(start), 1);
        reject(cancelledError());
      };
      task.signal.addEventListener('abort', withdraw);
      this.waiting.push(start);
      this.startNext();
    });
  }

  async release(): Promise<void> {
    clearTimeout(this.idleTimer);
    await Promise.all(this.idle.splice(0).map((thread) => thread.end()));
  }

  private startNext(): void {
    if (this.busy.size < this.options.size) this.waiting.shift()?.();
  }

  private async runNow(task: Task): Promise<unknown> {
    clearTimeout(this.idleTimer);
    this.idle = this.idle.filter((thread) => thread.alive);
    const thread = this.idle.pop() ?? new JobThread(this.options.entry, this.options.env);
    this.busy.add(thread);
    try {
      return await thread.run(task);
    } finally {
      this.busy.delete(thread);
      this.idle.push(thread);
      const { idleMs } = this.options;
      if (idleMs && this.busy.size === 0) this.idleTimer = setTimeout(() => void this.release(), idleMs).unref();
      this.startNext();
    }
  }
}
