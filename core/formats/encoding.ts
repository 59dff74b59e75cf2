import { analyse } from 'chardet';

const SAMPLE_BYTES = 32_768;

/** A few accents fit most encodings about equally well, so a rival must beat the commonest one clearly. */
const USUAL = /^(windows-1252|ISO-8859-1)$/;
const MARGIN = 1.3;
const LEAST_CONFIDENCE = 11;

/** Names the encoding of text that is not UTF-8, from its words with non-ASCII bytes, wherever in the file they are. */
export function detectEncoding(bytes: Uint8Array): string {
  if (bytes[0] === 0 || bytes[1] === 0) return bytes[0] === 0 ? 'utf-16be' : 'utf-16le';
  const sample: number[] = [];
  for (let at = 0, wordStart = 0, foreign = false; at <= bytes.length && sample.length < SAMPLE_BYTES; at++) {
    foreign ||= bytes[at] > 127;
    if (bytes[at] >= 64 && at - wordStart < 200) continue;
    if (foreign) sample.push(...bytes.subarray(wordStart, at), 32);
    [wordStart, foreign] = [at + 1, false];
  }
  const matches = analyse(Uint8Array.from(sample));
  const usual = matches.find(({ name }) => USUAL.test(name))?.confidence ?? 0;
  const evidence = sample.filter((byte) => byte > 127).length;
  const convincing = evidence > 5 && matches[0]?.confidence >= Math.max(LEAST_CONFIDENCE, MARGIN * usual);
  return convincing ? matches[0].name : 'windows-1252';
}
