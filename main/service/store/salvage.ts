import { readFileSync } from 'node:fs';
import { decode, decodeFirst } from '../../../core/codec';
import { SondeError } from '../../../core/errors';
import type { Network } from '../../../core/graph/network';
import { answerStatuses, type Answer } from '../../../core/project/answers';
import { chunkIdsIn } from '../../../core/project/chunks';
import { advance, type Change, type History } from '../../../core/project/history';
import { documentOf, dropLostParts, replayAnswers } from '../../../core/workflows/recover';
import { fileError } from '../../file-error';
import { addChunk, readChunk } from './chunk-store';
import {
  CONFIRMED_OFFSET,
  FORMAT_VERSION,
  HEADER_LENGTH,
  isSealed,
  MAGIC,
  RECORD_HEADER_LENGTH,
  recordKinds,
  sealed,
} from './log-format';
import { chunksIn, upToDate, versionOf, type Contents, type LogRecord } from './read-project';
import { repairBit } from './repair';

/** Bytes that are no whole record. */
const GAP = 0;

/** All that can be read of a damaged project, with a sentence on each thing that cannot. Never writes. */
export function salvageProject(path: string): { contents: Contents; warnings: string[] } {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw fileError(error, 'open', path);
  }
  const original = Buffer.from(bytes);
  const version = salvageVersion(bytes, path);
  const records = scan(bytes);
  const chunks = chunksIn(records);
  const warnings = bytes.equals(original) ? [] : ['A flipped bit was put right.'];

  const first = records.findIndex(({ kind }) => kind === recordKinds.snapshot || kind === recordKinds.change);
  const hasSnapshot = records[first]?.kind === recordKinds.snapshot;
  const log = first < 0 ? [] : records.slice(first + Number(hasSnapshot));
  const changesIn = (part: LogRecord[]): (Change | undefined)[] =>
    part
      .filter(({ kind }) => kind !== recordKinds.chunk)
      .map(({ kind, body }) => (kind === GAP ? undefined : decode<Change>(body)));
  const gap = hasSnapshot ? log.findIndex(({ kind }) => kind === GAP) : 0;
  const [intact, rest] = gap < 0 ? [log, []] : [log.slice(0, gap), log.slice(gap)];

  let history: History;
  if (hasSnapshot) {
    history = advance(decode(records[first].body), changesIn(intact) as Change[]);
  } else {
    const lists = records
      .slice(0, first < 0 ? undefined : first)
      .flatMap(({ kind, body }) => (kind === GAP ? carveAnswers(body) : []));
    const networks = [...chunks.keys()].filter((id) => readChunk<Partial<Network>>(chunks, { $chunk: id }).graph);
    if (records.length === 0 || (lists.flat().length === 0 && first < 0 && networks.length === 0))
      throw new SondeError(
        'invalid-input',
        `Nothing in ${path} can be read as a Sonde project. It was left untouched.`,
      );
    // Of several versions of the graph, nothing says which one the answers are about.
    history = { document: documentOf(lists, networks.length === 1 ? networks[0] : ''), done: [], undone: [] };
    warnings.push(
      'The settings, plans and models are lost. Answers were picked out of the damaged part, where one may be missing or altered: look them over.',
    );
  }

  const isWhole = hasSnapshot && gap < 0 && [...chunkIdsIn(history)].every((id) => chunks.has(id));
  if (!isWhole) {
    // An edit that stored a chunk may have been an update, after which row numbers name other rows.
    const renumbering = rest.findIndex(
      ({ kind }, at) =>
        kind === GAP && history.document.data.source?.report.numbered && log[gap + at - 1]?.kind === recordKinds.chunk,
    );
    const later = renumbering < 0 ? rest : rest.slice(0, renumbering + 1);
    const replayed = replayAnswers(history, changesIn(later));
    const { document, losses } = dropLostParts(
      replayed,
      (id) => chunks.has(id),
      (value) => addChunk(chunks, value),
    );
    if (hasSnapshot && gap >= 0) {
      warnings.push(
        later.length === 1
          ? 'The last edits cannot be read, and are left out.'
          : 'Some edits cannot be read, and are left out. Of those after them, the answers were recovered: look them over.',
      );
    }
    warnings.push(...losses, 'The undo history is not kept.');
    history = { document, done: [], undone: [] };
  }
  const contents = upToDate({ history, chunks }, hasSnapshot ? version : FORMAT_VERSION);
  return { contents, warnings: warnings.length > 0 ? [`${path} is damaged. ${warnings.join(' ')}`] : [] };
}

function salvageVersion(bytes: Buffer, path: string): number {
  if (bytes.length >= HEADER_LENGTH && repairSealed(bytes.subarray(0, CONFIRMED_OFFSET))) return versionOf(bytes, path);
  // The migration's steps leave a document that is up to date as it is.
  return bytes[MAGIC.length] === FORMAT_VERSION ? FORMAT_VERSION : 1;
}

function repairSealed(fields: Buffer): boolean {
  if (!repairBit(fields.subarray(0, -4), fields.readUInt32LE(fields.length - 4))) return false;
  if (!isSealed(fields)) sealed(fields.subarray(0, -4)).copy(fields);
  return true;
}

/** The file's records, and the gaps between them. Bytes are repaired in place. */
function scan(bytes: Buffer): LogRecord[] {
  const records: LogRecord[] = [];
  let end = HEADER_LENGTH;
  for (let at = end; at + RECORD_HEADER_LENGTH <= bytes.length; at++) {
    // Within a gap, a record is known by its kind and its checksum, and nothing is repaired.
    if (at > end && (bytes.readUInt32LE(at) - 1) >>> 0 >= recordKinds.change) continue;
    const header = bytes.subarray(at, at + RECORD_HEADER_LENGTH);
    if (!(at === end ? repairSealed(header) : isSealed(header))) continue;
    const body = bytes.subarray(at + RECORD_HEADER_LENGTH).subarray(0, header.readUInt32LE(4));
    if (body.length < header.readUInt32LE(4) || !repairBit(body, header.readUInt32LE(8))) continue;
    if (at > end) records.push({ kind: GAP, body: bytes.subarray(end, at) });
    records.push({ kind: header.readUInt32LE(0), body });
    end = at + RECORD_HEADER_LENGTH + body.length;
    at = end - 1;
  }
  const mark = bytes.subarray(CONFIRMED_OFFSET, HEADER_LENGTH);
  const confirmed = bytes.length >= HEADER_LENGTH && isSealed(mark) ? Number(mark.readBigUInt64LE()) : bytes.length;
  if (end < confirmed) records.push({ kind: GAP, body: bytes.subarray(end) });
  return records;
}

const LONGEST_ANSWER = 1 << 16;

/** The lists of answers in the bytes of a damaged snapshot, found by how CBOR writes their keys. */
function carveAnswers(bytes: Buffer): Answer[][] {
  const lists: Answer[][] = [];
  let open: Answer[] | undefined;
  for (const { 0: found, index } of bytes
    .toString('latin1')
    .matchAll(/ganswers[\x80-\x9a]|hmeasured[\x80-\x9a]|ddone[\x80-\x9a]|[\xa3-\xa8]bid/g)) {
    if (found.startsWith('ddone')) break;
    if (found.startsWith('ganswers')) lists.push((open = []));
    else if (found.startsWith('hmeasured')) open = undefined;
    else {
      const answer = decodeFirst<Answer>(bytes.subarray(index, index + LONGEST_ANSWER));
      const isLabelled = ['string', 'number'].includes(typeof answer?.label) === (answer?.status === 'answered');
      if (
        !answer ||
        !answerStatuses.includes(answer.status) ||
        typeof answer.id !== 'string' ||
        !isLabelled ||
        !Number.isFinite(answer.time)
      )
        continue;
      if (lists.length === 0) lists.push((open = []));
      open?.push(answer);
    }
  }
  return lists;
}
