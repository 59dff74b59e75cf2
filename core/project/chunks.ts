/**
 * Points to a large value that never changes, such as the network. The value is stored once, beside the document, so
 * an edit neither copies nor rewrites it.
 */
export interface ChunkRef<Value = unknown> {
  readonly $chunk: string;
  /** Never present: it only carries the value's type. */
  readonly $value?: () => Value;
}

export type StoreChunk = <Value>(value: Value) => ChunkRef<Value>;

/** The ids of all chunks that plain data refers to. */
export function chunkIdsIn(value: unknown, found = new Set<string>()): Set<string> {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return found;
  if ('$chunk' in value) return found.add(String(value.$chunk));
  for (const child of Array.isArray(value) ? value : Object.values(value)) chunkIdsIn(child, found);
  return found;
}
