import { Lines, type Notices } from './problems';
import { quote } from './report';

/** Shorter classes, such as the genotypes Aa and AA, differ by case on purpose. */
const SHORTEST = 3;

/** "Fraud", "fraud" and "fraud." typed in one column of classes are one class, under its commonest spelling. */
export function unifySpellings(
  classes: readonly string[],
  lines: readonly number[],
  notices: Notices,
): readonly string[] {
  const counts = new Map<string, number>();
  for (const name of classes) counts.set(name, (counts.get(name) ?? 0) + 1);
  const usual = new Map<string, string>();
  const respelled = new Map<string, string>();
  for (const [name] of [...counts].sort((a, b) => b[1] - a[1])) {
    const key = name.length < SHORTEST ? name : name.normalize('NFKC').toLowerCase().replace(/\.$/, '');
    if (usual.has(key)) respelled.set(name, usual.get(key) as string);
    else usual.set(key, name);
  }
  if (respelled.size === 0) return classes;
  const [[typed, meant]] = respelled;
  const text = `Classes that differ only in case, width or a full stop were read as one, such as ${quote(typed)} as ${quote(meant)}.`;
  notices.warn(text, Lines.of(lines.filter((_, row) => respelled.has(classes[row]))));
  return classes.map((name) => respelled.get(name) ?? name);
}
