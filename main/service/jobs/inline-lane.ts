import { createMonitor } from '../../worker/monitor';
import type { WarmState } from '../../worker/warm-state';
import { Turns } from '../turns';
import type { Lane, Task } from './lane';

/** Runs jobs in the calling thread, which spares a one-shot command the start of a worker and a copy of the graph. */
export class InlineLane implements Lane {
  private state?: WarmState;
  private readonly turns = new Turns();

  run({ request, signal, chunk, onProgress, onUpdate }: Task): Promise<unknown> {
    return this.turns.take(async () => {
      this.state ??= new (await import('../../worker/warm-state')).WarmState();
      const monitor = createMonitor(() => signal.aborted, onProgress);
      return this.state.run(request, { monitor, chunk, emit: onUpdate });
    });
  }

  release(): Promise<void> {
    return this.turns.take(() => this.state?.clear());
  }
}
