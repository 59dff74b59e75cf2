import { shallowRef, watch, type ShallowRef } from 'vue';
import type { ChunkRef } from '../../../core/contract';
import { chunk } from '../../app/client';

/** The value that a reference points to. It is absent while it loads, and never that of an earlier reference. */
export function useChunk<Value>(source: () => ChunkRef<Value> | undefined): Readonly<ShallowRef<Value | undefined>> {
  const value = shallowRef<Value>();
  watch(
    () => source()?.$chunk,
    async (id) => {
      value.value = undefined;
      const loaded = id === undefined ? undefined : await chunk(source()!);
      if (source()?.$chunk === id) value.value = loaded;
    },
    { immediate: true, flush: 'sync' },
  );
  return value;
}
