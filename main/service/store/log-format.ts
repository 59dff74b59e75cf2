import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { crc32 } from 'node:zlib';

/** The framing of a .sonde file, which docs/project-file.md describes. Numbers are little-endian. */
export const FORMAT_VERSION = 2;

/** As in PNG, the high first byte and the line end show up a file that was handled as text. */
export const MAGIC = Buffer.from('\x89SONDE\r\n', 'latin1');
export const CONFIRMED_OFFSET = 16;
export const HEADER_LENGTH = 28;
export const RECORD_HEADER_LENGTH = 16;
export const CHUNK_ID_LENGTH = 36;

export const recordKinds = { chunk: 1, snapshot: 2, change: 3 } as const;

export function sealed(fields: Buffer): Buffer {
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(fields));
  return Buffer.concat([fields, checksum]);
}

/** Whether the last four bytes are the CRC-32 of the others. */
export function isSealed(bytes: Buffer): boolean {
  return crc32(bytes.subarray(0, -4)) === bytes.readUInt32LE(bytes.length - 4);
}

/** Says how much of the file is known to have reached the disk. A fault before that point is damage, not a crash. */
export function confirmedMark(length: number): Buffer {
  const fields = Buffer.alloc(8);
  fields.writeBigUInt64LE(BigInt(length));
  return sealed(fields);
}

export function fileHeader(length: number, version = FORMAT_VERSION): Buffer {
  const fields = Buffer.concat([MAGIC, Buffer.alloc(4)]);
  fields.writeUInt32LE(version, MAGIC.length);
  return Buffer.concat([sealed(fields), confirmedMark(length)]);
}

/** A record's header followed by the parts of its body, which are not copied. */
export function record(kind: keyof typeof recordKinds, ...parts: Uint8Array[]): Uint8Array[] {
  const fields = Buffer.alloc(RECORD_HEADER_LENGTH - 4);
  fields.writeUInt32LE(recordKinds[kind], 0);
  fields.writeUInt32LE(totalLength(parts), 4);
  fields.writeUInt32LE(
    parts.reduce((checksum, part) => crc32(part, checksum), 0),
    8,
  );
  return [sealed(fields), ...parts];
}

export function totalLength(parts: readonly Uint8Array[]): number {
  return parts.reduce((length, part) => length + part.length, 0);
}

/** Up to `length` bytes; fewer where the file ends. */
export function readAt(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(length);
  let filled = 0;
  for (let count = -1; filled < length && count !== 0; filled += count) {
    count = readSync(descriptor, bytes, filled, length - filled, position + filled);
  }
  return bytes.subarray(0, filled);
}

/** By its first bytes, whatever its name. False for what cannot be read, and for a pipe, which reading would drain. */
export function isProjectFile(path: string): boolean {
  let descriptor: number | undefined;
  try {
    if (!statSync(path).isFile()) return false;
    descriptor = openSync(path, 'r');
    return MAGIC.equals(readAt(descriptor, 0, MAGIC.length));
  } catch {
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** By name too, so that a project whose start is damaged is not handed to the graph readers. */
export function namesProject(path: string): boolean {
  return /\.sonde$/i.test(path) || isProjectFile(path);
}
