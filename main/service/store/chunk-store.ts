import type { ChunkRef } from '../../../core/project/chunks';
import { SondeError } from '../../../core/errors';

/** A chunk as it was made, or as a file held it. The bytes of a file are decoded on first use. */
export type Chunk = { value: unknown } | { bytes: Uint8Array; decode(bytes: Uint8Array): unknown };

export type Chunks = Map<string, Chunk>;

export function addChunk<Value>(chunks: Chunks, value: Value): ChunkRef<Value> {
  const id = crypto.randomUUID();
  chunks.set(id, { value });
  return { $chunk: id };
}

export function readChunk<Value>(chunks: Chunks, { $chunk: id }: ChunkRef<Value>): Value {
  const chunk = chunks.get(id);
  if (!chunk) throw new SondeError('cancelled', 'The project changed while this was being worked out. Try again.');
  if ('value' in chunk) return chunk.value as Value;
  const value = chunk.decode(chunk.bytes);
  chunks.set(id, { value });
  return value as Value;
}
