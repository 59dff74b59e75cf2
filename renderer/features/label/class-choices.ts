import { classMatcher } from '../../../core/contract/label';

const DIGITS = [...'1234567890'];

export interface ClassChoice {
  name: string;
  /** Its place among the classes, which gives its colour; −1 for one that answering would add. */
  index: number;
}

/**
 * Each class's digit key. A class named by a digit gets that digit. Once a name such as "12" starts with one, digits
 * are typed like any other character, since the 1 would otherwise answer before the 2 was down.
 */
export function digitKeys(classes: readonly string[]): (string | undefined)[] {
  if (classes.some((name) => /^\d./.test(name))) return [];
  const free = DIGITS.filter((digit) => !classes.includes(digit));
  return classes.map((name) => (DIGITS.includes(name) ? name : free.shift()));
}

/** The classes that typed text may mean, the one that Enter takes first. A number is never completed to another. */
export function choicesFor(classes: readonly string[], typed: string): ClassChoice[] {
  const all = classes.map((name, index) => ({ name, index }));
  const text = typed.trim().normalize();
  if (text === '') return all;
  const exact = classMatcher(classes)(text);
  const literal = all.find(({ name }) => name === exact) ?? { name: text, index: -1 };
  const positionIn = (name: string): number => name.toLowerCase().indexOf(text.toLowerCase());
  const others = all.filter((choice) => choice !== literal);
  const starting = others.filter(({ name }) => positionIn(name) === 0);
  const containing = others.filter(({ name }) => positionIn(name) > 0);
  return exact !== undefined || Number.isFinite(Number(text))
    ? [literal, ...starting, ...containing]
    : [...starting, literal, ...containing];
}
