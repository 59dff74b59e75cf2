import CRC32 from 'crc-32';
import { Gunzip } from 'fflate';
import { SondeError } from '../errors';
import { checkFileSize, Refusal } from './problems';

/** Deflate expands at most 1,032 times, so a step of this size cannot overshoot the limit by much. */
const STEP = 32_768;

export function gunzip(name: string, bytes: Uint8Array): Uint8Array {
  const damaged = new Refusal(name, 'The gzip archive is truncated or damaged. Download or pack it again.');
  const chunks: Uint8Array[] = [];
  let size = 0;
  let lastMemberStart = 0;
  const stream = new Gunzip((chunk) => {
    checkFileSize(name, (size += chunk.length));
    chunks.push(chunk);
  });
  stream.onmember = () => (lastMemberStart = size);
  try {
    for (let at = 0; at < bytes.length; at += STEP)
      stream.push(bytes.subarray(at, at + STEP), at + STEP >= bytes.length);
  } catch (error) {
    throw error instanceof SondeError ? error : damaged;
  }
  const content = new Uint8Array(size);
  chunks.reduce((at, chunk) => (content.set(chunk, at), at + chunk.length), 0);
  // fflate does not check the trailer, and without it a flipped bit would pass for data.
  const trailer = bytes.length >= 18 && new DataView(bytes.buffer, bytes.byteOffset + bytes.length - 8);
  if (!trailer || trailer.getInt32(0, true) !== CRC32.buf(content.subarray(lastMemberStart))) throw damaged;
  return content;
}
