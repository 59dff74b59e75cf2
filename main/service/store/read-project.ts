import { closeSync, fstatSync, openSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { decode } from '../../../core/codec';
import { SondeError } from '../../../core/errors';
import { chunkIdsIn } from '../../../core/project/chunks';
import { advance, type Change, type History } from '../../../core/project/history';
import { migrate } from '../../../core/workflows/migration';
import { fileError } from '../../file-error';
import { addChunk, readChunk, type Chunks } from './chunk-store';
import {
  CHUNK_ID_LENGTH,
  CONFIRMED_OFFSET,
  FORMAT_VERSION,
  HEADER_LENGTH,
  isSealed,
  MAGIC,
  readAt,
  RECORD_HEADER_LENGTH,
  recordKinds,
} from './log-format';

export interface Contents {
  history: History;
  chunks: Chunks;
}

export interface ReadProject extends Contents {
  /** Where the last whole record ends. */
  end: number;
  /** Roughly how long the file would be once compacted. */
  liveLength: number;
  /** The file goes on past `end`, with an edit that a crash cut short before it was confirmed. */
  torn: boolean;
  /** The file has an older format than the contents, so nothing can be appended to it. */
  outdated: boolean;
}

/** Reads and checks a whole project. Never writes. */
export function readProject(path: string): ReadProject {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    return readLog(descriptor, path);
  } catch (error) {
    throw fileError(error, 'open', path);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function readLog(descriptor: number, path: string): ReadProject {
  // The header before the size: another program may be appending, and it moves the mark only afterwards.
  const header = readAt(descriptor, 0, HEADER_LENGTH);
  const { size } = fstatSync(descriptor);
  const version = versionOf(header, path);
  const mark = header.subarray(CONFIRMED_OFFSET);
  const confirmed = isSealed(mark) ? Number(mark.readBigUInt64LE()) : size;

  const records: LogRecord[] = [];
  let end = HEADER_LENGTH;
  for (let record; (record = readRecord(descriptor, end, size)); end += RECORD_HEADER_LENGTH + record.body.length) {
    records.push(record);
  }
  const contents = replay(records);
  const damaged = end < confirmed;
  if (!contents || damaged) {
    const fault = size < confirmed ? 'its end is missing' : `it cannot be read from byte ${end} on`;
    throw damageError(path, damaged ? fault : 'its records do not fit together');
  }
  return { ...contents, ...upToDate(contents, version), end, torn: end < size, outdated: version < FORMAT_VERSION };
}

export function upToDate({ history, chunks }: Contents, version: number): Contents {
  if (version === FORMAT_VERSION) return { history, chunks };
  return {
    chunks,
    history: migrate(
      history,
      (ref) => readChunk(chunks, ref),
      (value) => addChunk(chunks, value),
    ),
  };
}

export function versionOf(header: Buffer, path: string): number {
  if (!MAGIC.equals(header.subarray(0, MAGIC.length))) {
    throw new SondeError(
      'invalid-input',
      `${path} is not a Sonde project, or its start is damaged. It was left untouched.`,
    );
  }
  if (header.length < HEADER_LENGTH || !isSealed(header.subarray(0, CONFIRMED_OFFSET))) {
    throw damageError(path, 'its header cannot be read');
  }
  const version = header.readUInt32LE(MAGIC.length);
  if (version > FORMAT_VERSION) {
    throw new SondeError(
      'invalid-input',
      `${path} was saved by a newer version of Sonde (format ${version}; this version reads up to ${FORMAT_VERSION}). It was left untouched. Update Sonde to open it.`,
    );
  }
  return version;
}

function damageError(path: string, fault: string): SondeError {
  return new SondeError(
    'invalid-input',
    `${path} is damaged: ${fault}. It was left untouched. Open a backup, or copy what can still be read to a new project with "sonde recover".`,
  );
}

export interface LogRecord {
  kind: number;
  body: Buffer;
}

/** Nothing where the file ends, or where the record is cut short or fails a checksum. */
function readRecord(descriptor: number, position: number, size: number): LogRecord | undefined {
  const header = readAt(descriptor, position, RECORD_HEADER_LENGTH);
  if (header.length < RECORD_HEADER_LENGTH || !isSealed(header)) return undefined;
  const length = header.readUInt32LE(4);
  if (position + RECORD_HEADER_LENGTH + length > size) return undefined;
  const body = readAt(descriptor, position + RECORD_HEADER_LENGTH, length);
  return crc32(body) === header.readUInt32LE(8) ? { kind: header.readUInt32LE(0), body } : undefined;
}

/** Nothing where the records, though each is whole, do not make a project. */
function replay(records: LogRecord[]): (Contents & { liveLength: number }) | undefined {
  const bodies = (kind: number): Buffer[] => records.filter((record) => record.kind === kind).map(({ body }) => body);
  const [snapshot] = bodies(recordKinds.snapshot);
  let history: History;
  try {
    history = advance(
      decode(snapshot),
      bodies(recordKinds.change).map((body) => decode<Change>(body)),
    );
  } catch {
    return undefined;
  }

  const wanted = chunkIdsIn(history);
  const chunks = chunksIn(records, wanted);
  const liveLength = [...chunks.values()].reduce(
    (length, chunk) => length + ('bytes' in chunk ? chunk.bytes.length : 0),
    snapshot.length,
  );
  const complete = chunks.size === wanted.size && chunks.has(history.document?.network?.$chunk);
  return complete ? { history, chunks, liveLength } : undefined;
}

export function chunksIn(records: readonly LogRecord[], wanted?: ReadonlySet<string>): Chunks {
  const chunks: Chunks = new Map();
  for (const { body } of records.filter(({ kind }) => kind === recordKinds.chunk)) {
    const id = body.toString('latin1', 0, CHUNK_ID_LENGTH);
    if (wanted?.has(id) ?? true) chunks.set(id, { bytes: body.subarray(CHUNK_ID_LENGTH), decode });
  }
  return chunks;
}
