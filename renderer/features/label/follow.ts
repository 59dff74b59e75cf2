import { reactive, watch, type WatchOptions, type WatchSource } from 'vue';
import { messageOf } from '../../app/notices';

export interface Follower {
  running: boolean;
  /** Why the last try failed. */
  error?: string;
  /** The last try was cancelled, so the result is behind its inputs. */
  cancelled: boolean;
  retry(): Promise<void>;
}

/**
 * Keeps a result in step with its inputs. One request runs at a time, and is followed by one more if the inputs have
 * moved meanwhile: cancelling it would cost the worker its factor, and a request for each key would pile up.
 */
export function follow(
  inputs: WatchSource[],
  refresh: (isCurrent: () => boolean) => Promise<void>,
  { flush }: Pick<WatchOptions, 'flush'> = {},
): Follower {
  let behind = false;
  const follower: Follower = reactive<Follower>({
    running: false,
    cancelled: false,
    async retry() {
      behind = true;
      if (follower.running) return;
      follower.running = true;
      while (behind) {
        behind = false;
        try {
          await refresh(() => !behind);
          Object.assign(follower, { error: undefined, cancelled: false });
        } catch (error) {
          const message = messageOf(error);
          Object.assign(follower, { error: message, cancelled: message === undefined });
        }
      }
      follower.running = false;
    },
  });
  watch(inputs, () => void follower.retry(), { immediate: true, flush });
  return follower;
}
