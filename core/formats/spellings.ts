import { looksNumeric } from './numbers';
import { compareSpellings, spellingKey } from './same-name';
import type { SpellingRule } from './options';
import { Lines, Refusal, type Notices } from './problems';
import { quote, quoteSome, type WayOut } from './report';

export interface SpellingOptions {
  readonly spellings?: SpellingRule;
  /** The classes that the project has. Their spelling prevails. */
  readonly known?: readonly string[];
  /** Spellings that may be one class or several are refused. Otherwise they are kept apart. */
  readonly refuseUnclear?: boolean;
  /** The option through which the analyst gives `spellings`. */
  readonly option: string;
}

/** "Fraud", "fraud" and "fraud." typed in one column are one class, under its commonest spelling. AABB and aabb are two. */
export function unifySpellings(
  classes: readonly string[],
  lines: readonly number[],
  notices: Notices,
  { spellings, known = [], refuseUnclear, option }: SpellingOptions,
): readonly string[] {
  if (spellings === 'keep') return classes;
  const merge: WayOut = { label: 'read them as one class', options: { [option]: 'merge' } };
  const keep: WayOut = { label: 'keep them apart', options: { [option]: 'keep' } };
  const linesOf = (names: { has(name: string): boolean }): Lines =>
    Lines.of(lines.filter((_, row) => names.has(classes[row])));
  const gaps = gapMarks(classes, known);
  if (gaps.size > 0) {
    const asClass = { ...keep, label: 'keep such names as classes' };
    notices.warn(`Read ${quoteSome([...gaps])} among classes as no value.`, linesOf(gaps), [asClass]);
    const rest = classes.map((name) => (gaps.has(name) ? '' : name));
    return unifySpellings(rest, lines, notices, { spellings, known, refuseUnclear, option });
  }
  const respelled = new Map<string, string>();
  const apart: string[][] = [];
  for (const group of spellingGroups(classes, known)) {
    const unsettled = group.slice(1).filter((name) => !known.includes(name));
    if (unsettled.length === 0) continue;
    const verdict = spellings === 'merge' ? 'same' : compareSpellings(group);
    if (verdict === 'unclear' && refuseUnclear) {
      const reason = `${quoteSome(group)} may be one class or different ones.`;
      throw new Refusal(notices.file, reason, { line: linesOf(new Set(unsettled)).lines[0], waysOut: [merge, keep] });
    }
    if (verdict === 'same') unsettled.forEach((name) => respelled.set(name, group[0]));
    else apart.push(group);
  }
  if (apart.length > 0) {
    const text = `Classes that differ only in case, such as ${quoteSome(apart[0], 3)}, were kept apart.`;
    notices.warn(text, linesOf(new Set(apart.flatMap((group) => group.slice(1)))), [merge]);
  }
  if (respelled.size === 0) return classes;
  const [[typed, meant]] = respelled;
  const text = `Classes that differ only in case, width or a full stop were read as one, such as ${quote(typed)} as ${quote(meant)}.`;
  notices.warn(text, linesOf(respelled), [keep]);
  return classes.map((name) => respelled.get(name) ?? name);
}

/** What R, pandas and spreadsheets write for no value. Among codes such as EU and APAC, NA is one too. */
function gapMarks(classes: readonly string[], known: readonly string[]): Set<string> {
  const names = [...new Set(classes)];
  const isMark = (name: string): boolean => /^(NA|N\/A|n\/a|#N\/A|<NA>|NaN|nan|\\N|\?)$/.test(name);
  const amongCodes = names.some(
    (name) => !isMark(name) && /^[A-Z]{2,5}$/.test(name) && !/^(TRUE|FALSE|YES|NO)$/.test(name),
  );
  // scikit-learn marks the unlabelled with −1, which among words is no class.
  const amongWords =
    names.length + known.length > 1 && [...names, ...known].every((name) => name === '-1' || !looksNumeric(name));
  const isGap = (name: string): boolean =>
    name === '-1' ? amongWords : isMark(name) && !(name === 'NA' && amongCodes);
  return new Set(names.filter((name) => isGap(name) && !known.includes(name)));
}

/** The spellings of each name: the known ones, and then the commonest first. */
function spellingGroups(classes: readonly string[], known: readonly string[]): Iterable<string[]> {
  const counts = new Map(known.map((name) => [name, classes.length]));
  for (const name of classes) counts.set(name, (counts.get(name) ?? 0) + 1);
  const groups = new Map<string, string[]>();
  for (const [name] of [...counts].sort((a, b) => b[1] - a[1])) {
    const key = spellingKey(name);
    groups.set(key, [...(groups.get(key) ?? []), name]);
  }
  return groups.values();
}
