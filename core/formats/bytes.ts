import { utf8toString } from '@exodus/bytes/utf8.js';
import { checkFileSize, Lines, Refusal, type Notices } from './problems';
import { quote } from './report';

export interface InputFile {
  /** As messages should show it. */
  readonly name: string;
  readonly bytes: Uint8Array;
}

export function startsWithBytes(bytes: Uint8Array, signature: string): boolean {
  return [...signature].every((character, at) => bytes[at] === character.charCodeAt(0));
}

/** The start of a file as ASCII, without the zero bytes of UTF-16, for telling formats apart. */
export function opening(bytes: Uint8Array, length = 4096): string {
  return String.fromCharCode(...bytes.subarray(0, length).filter((byte) => byte > 0 && byte < 128));
}

/** In lower case, without a final ".gz". */
export function extensionOf({ name }: InputFile): string {
  return /\.(\w+?)(\.gz)?$/i.exec(name)?.[1].toLowerCase() ?? '';
}

const foreignKinds: [signature: string, advice: string][] = [
  ['\xd0\xcf\x11\xe0', 'an old or password-protected Office file. Save it as .xlsx without a password, or as CSV'],
  ['%PDF-', 'a PDF document. Export the data as CSV'],
  ['\x89PNG', 'a picture. Export the data as CSV'],
  ['\xff\xd8\xff', 'a picture. Export the data as CSV'],
  ['PAR1\x15', 'a Parquet file. Export it as CSV'],
  ['SQLite format', 'a database. Export its table as CSV'],
  ['\xfd7zXZ', 'an xz archive. Unpack it first'],
  ['BZh91AY', 'a bzip2 archive. Unpack it first'],
  ['7z\xbc\xaf', 'a 7-Zip archive. Unpack it first'],
  ['version https://git-lfs', 'a Git LFS pointer, not the data. Fetch the file with "git lfs pull"'],
];

/** The file's content, gunzipped if need be. Refuses what is empty, too large or plainly not data. */
export async function unpack(file: InputFile): Promise<InputFile> {
  checkFileSize(file.name, file.bytes.length);
  const bytes = startsWithBytes(file.bytes, '\x1f\x8b')
    ? (await import('./gzip')).gunzip(file.name, file.bytes)
    : file.bytes;
  if (bytes.length === 0) throw new Refusal(file.name, 'The file is empty. Export it again.');
  const foreign = foreignKinds.find(([signature]) => startsWithBytes(bytes, signature));
  if (foreign) throw new Refusal(file.name, `This is ${foreign[1]}.`);
  if (startsWithBytes(bytes.subarray(257), 'ustar'))
    throw new Refusal(file.name, 'This is a tar archive. Unpack it first.');
  return { name: file.name, bytes };
}

export interface DecodedText {
  /** Without a byte order mark, and with every line ending in \n. */
  readonly text: string;
  readonly encoding: string;
}

export interface Decoding {
  readonly chosen?: string;
  /** The file's own claim, which an editor that saved it as UTF-8 may have left behind. */
  readonly declared?: string;
  /** Told when the encoding had to be guessed. */
  readonly notices?: Notices;
}

export async function decodeText(
  { name, bytes }: InputFile,
  { chosen, declared, notices }: Decoding,
): Promise<DecodedText> {
  const utf8 = chosen === undefined ? asUtf8(bytes) : undefined;
  if (utf8 !== undefined) return { text: tidy(utf8), encoding: 'utf-8' };
  const { getBOMEncoding, legacyHookDecode, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  const stated = getBOMEncoding(bytes) ?? chosen ?? unmarkedUtf16(bytes) ?? declared;
  const guessing = stated ? undefined : await import('./encoding');
  const label = stated ?? guessing!.detectEncoding(bytes);
  const known = normalizeEncoding(label);
  if (!known || known === 'replacement') {
    const waysOut = [{ label: 'read it as Western European text', options: { encoding: 'windows-1252' } }];
    throw new Refusal(name, `Sonde does not know the encoding ${quote(label)}.`, { waysOut });
  }
  const text = tidy(legacyHookDecode(bytes, known));
  const broken = text.search(guessing ? /[\x80-\x9f\ufffd]/ : /\ufffd/);
  // Two ids that differ only in bytes that did not decode would become one node.
  if (broken >= 0) {
    const reason = `The text is not valid ${known}. Save the file as UTF-8, or name its encoding.`;
    const waysOut = [{ label: 'read it as an old Mac saves it', options: { encoding: 'macintosh' } }];
    throw new Refusal(name, reason, { line: lineAt(text, broken), waysOut: guessing && waysOut });
  }
  if (guessing && notices) {
    const doubt = guessing.doubtEncoding(bytes, known);
    notices.warn(doubt.text, Lines.of([lineAt(text, text.search(/[\u0080-\uffff]/))]), doubt.waysOut);
  }
  return { text, encoding: known };
}

function unmarkedUtf16(bytes: Uint8Array): string | undefined {
  return bytes[0] === 0 ? 'utf-16be' : bytes[1] === 0 && bytes[3] === 0 ? 'utf-16le' : undefined;
}

function asUtf8(bytes: Uint8Array): string | undefined {
  if (unmarkedUtf16(bytes)) return undefined;
  try {
    return utf8toString(bytes as Uint8Array<ArrayBuffer>);
  } catch {
    return undefined;
  }
}

function tidy(text: string): string {
  const unmarked = text.includes('\ufeff') ? text.replaceAll('\ufeff', '') : text;
  return unmarked.includes('\r') ? unmarked.replace(/\r\n?/g, '\n') : unmarked;
}

export function lineAt(text: string, position: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < position; at = text.indexOf('\n', at + 1)) line++;
  return line;
}

/** Anything but ASCII and the Latin, Greek, Cyrillic and Han letters that cleaning leaves as they are. */
export const MAY_NEED_CLEANING = /[^\t\n -~\u00a1-\u02ff\u0388-\u047f\u4e00-\u9fff]/;

/**
 * Text as Sonde compares it. Spellings that look the same on screen become the same: accents are composed, no-break
 * spaces become spaces, and invisible marks and padding go.
 */
export function cleanText(text: string): string {
  if (!MAY_NEED_CLEANING.test(text)) return text.trim();
  return text
    .replace(/[\0\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/[\u00a0\u2007\u202f]/g, ' ')
    .replace(/\r\n?/g, '\n')
    .normalize('NFC')
    .trim();
}
