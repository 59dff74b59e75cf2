// Loggers and map programs write a number such as −9999 where there is no reading. Every path by which readings come
// in asks here which of them are such sentinel values.
import { listSome } from './wording';

/** A sentinel is a number that is written as one, and lies this many times as far from 0 as any true reading. */
interface Code {
  readonly pattern: RegExp;
  readonly ratio: number;
  /** How many true readings it takes to tell. */
  readonly needs: number;
}

/** The likelier a number is to be a true reading, the further out it must lie. The first that fits counts. */
const CODES: readonly Code[] = [
  { pattern: /^-(9{3,}(\.9+)?|999\.25|7{4,}|8{4,}|3276[78]|214748364[78])$/, ratio: 1.2, needs: 0 },
  // The largest numbers of double and single precision, and the fill values of NetCDF and Surfer.
  { pattern: /^-?(1\.(79|8)\d*e\+308|3\.4\d*e\+38|9\.9[67]\d*e\+36|1\.7014\d*e\+38)$/, ratio: 1.2, needs: 0 },
  { pattern: /^(9{3,}(\.9+)?|-(777|888)|7{4,}|8{4,}|32767|65535|2147483647|4294967295)$/, ratio: 4, needs: 3 },
  { pattern: /^-?99(\.9+)?$/, ratio: 8, needs: 10 },
];

/** Any number this large is a sentinel if nothing else comes within a millionth of it. */
const HUGE = 1e9;
const HUGE_RATIO = 1e6;
/** More different huge numbers than this are readings in a small unit. */
const MOST_HUGE = 8;

function codeOf(value: number): Code | undefined {
  if (!(Math.abs(value) >= 99)) return undefined;
  const text = String(value);
  return CODES.find(({ pattern }) => pattern.test(text));
}

/**
 * The distinct sentinels among some readings, in which NaN is a gap. No sentinel can hide another, since only the
 * other readings set the scale. `accepted` are earlier readings of the same quantity, which count as true.
 */
export function findSentinels(values: ArrayLike<number>, accepted: ArrayLike<number> = []): Set<number> {
  const [own, known] = [extentOf(values), extentOf(accepted)];
  // A sentinel is beyond every true reading, so nearly all columns are cleared by their two ends.
  if (![own.least, own.most].some(isSuspect) || own.count === 0) return new Set();

  const all = Float64Array.from(values);
  const suspects = [...new Set(all.filter(isSuspect))].sort((a, b) => Math.abs(a) - Math.abs(b));
  const sound = extentOf(all.filter((value) => !isSuspect(value)));
  let [least, most] = [Math.min(0, sound.least, known.least), Math.max(0, sound.most, known.most)];
  const sentinels = new Set<number>();
  for (const [rank, value] of suspects.entries()) {
    const [code, size] = [codeOf(value), Math.max(-least, most)];
    const isCode =
      code && sound.count + known.count >= code.needs && Math.abs(value) > code.ratio * (value < 0 ? -least : size);
    const isHuge = size > 0 && Math.abs(value) >= Math.max(HUGE, HUGE_RATIO * size);
    if (isCode || (isHuge && suspects.length - rank <= MOST_HUGE)) sentinels.add(value);
    else [least, most] = [Math.min(least, value), Math.max(most, value)];
  }
  return sentinels;
}

function isSuspect(value: number): boolean {
  return Math.abs(value) >= HUGE || codeOf(value) !== undefined;
}

function extentOf(values: ArrayLike<number>): { least: number; most: number; count: number } {
  let [least, most, count] = [Infinity, -Infinity, 0];
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (value < least) least = value;
    if (value > most) most = value;
    if (!Number.isNaN(value)) count++;
  }
  return { least, most, count };
}

/** The start of a sentence: `-9999 looks like a code for "no reading"`. */
export function describeSentinels(sentinels: Iterable<number>): string {
  const values = [...sentinels];
  const listed = listSome(values, 5, String);
  return `${listed} ${values.length === 1 ? 'looks like a code' : 'look like codes'} for "no reading"`;
}
