import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { EncodingDetector } from 'chardetng-wasm/dist/chardetng_wasm.js';
import { quote, quoteSome, type WayOut } from './report';

const EXAMINED_BYTES = 200_000;
const ALTERNATIVES = [
  'windows-1252',
  'windows-1250',
  'windows-1254',
  'windows-1257',
  'windows-1251',
  'macintosh',
  'gbk',
  'shift_jis',
];

/** The part of a text that says anything of its encoding: from just before the first byte that is not ASCII. */
function telling(bytes: Uint8Array): Uint8Array {
  const start = Math.max(0, bytes.findIndex((byte) => byte > 127) - 100);
  return bytes.subarray(start, start + EXAMINED_BYTES);
}

/** Names the encoding of text that is not Unicode, by Firefox's detector. */
export function detectEncoding(bytes: Uint8Array): string {
  const detector = EncodingDetector.new();
  const part = telling(bytes);
  detector.feed(part, false);
  // The detector takes a country as its prior. One odd byte, as in £5, is no evidence against a Western one.
  const name = detector.guess(part.filter((byte) => byte > 127).length > 1 ? undefined : 'fr', false);
  detector.free();
  return name;
}

/** Says which words depend on the guess, and how other likely encodings would read them. */
export function doubtEncoding(bytes: Uint8Array, guess: string): { text: string; waysOut: WayOut[] } {
  const found = Array.from(telling(bytes), (byte) => String.fromCharCode(byte))
    .join('')
    .match(/[@-~\x80-\xff]{1,40}/g)!;
  const words = [...new Set(found.filter((word) => /[\x80-\xff]/.test(word)))].slice(0, 200);
  const read = (encoding: string): string[] =>
    words.map((word) =>
      legacyHookDecode(
        Uint8Array.from(word, (character) => character.charCodeAt(0)),
        encoding,
      ),
    );
  const own = read(guess);
  const alternatives = ALTERNATIVES.flatMap((encoding) => {
    const other = read(encoding);
    const at = other.findIndex((word, at) => word !== own[at]);
    const isWord = (word: string, at: number): boolean =>
      word === own[at] || /^(\p{sc=Latin}+|[^\P{L}\p{sc=Latin}]+)$/u.test(word);
    return at >= 0 && other.every(isWord) ? { encoding, word: own[at], instead: other[at] } : [];
  })
    .filter(({ instead }, at, all) => all.findIndex((other) => other.instead === instead) === at)
    .slice(0, 3);
  const shown = alternatives.length > 0 ? [...new Set(alternatives.map(({ word }) => word))] : own.slice(0, 3);
  return {
    text: `The file is not UTF-8 and was read as ${guess}. If ${quoteSome(shown)} ${shown.length > 1 ? 'look' : 'looks'} wrong, choose its encoding.`,
    waysOut: alternatives.map(({ encoding, word, instead }) => ({
      label: `read ${quote(word)} as ${quote(instead)}`,
      options: { encoding },
    })),
  };
}
