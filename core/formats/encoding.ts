import { analyse } from 'chardet';

const SAMPLE_BYTES = 32_768;
const CONTEXT_BYTES = 24;

/** Names the encoding of text that is not UTF-8, from the stretches around its non-ASCII bytes, wherever they are. */
export function detectEncoding(bytes: Uint8Array): string {
  if (bytes[0] === 0 || bytes[1] === 0) return bytes[0] === 0 ? 'utf-16be' : 'utf-16le';
  const sample: number[] = [];
  for (let at = 0, taken = 0; at < bytes.length && sample.length < SAMPLE_BYTES; at++) {
    if (bytes[at] < 128) continue;
    const end = Math.min(bytes.length, at + CONTEXT_BYTES);
    for (taken = Math.max(taken, at - CONTEXT_BYTES); taken < end; taken++) sample.push(bytes[taken]);
  }
  return analyse(Uint8Array.from(sample))[0]?.name ?? 'windows-1252';
}
