import { classMatcher } from '../../../core/contract/label';

const DIGITS = [...'1234567890'];

export interface ClassChoice {
  name: string;
  /** Its place among the classes, which gives its colour; −1 for one that answering would add. */
  index: number;
}

/**
 * Each class's digit key. Once a name starts with a digit there are none: where "1" is a class, "14" may be the next,
 * and the 1 would answer before the 4 was down.
 */
export function digitKeys(classes: readonly string[]): string[] {
  return classes.some((name) => /^-?\d/.test(name)) ? [] : DIGITS.slice(0, classes.length);
}

/** The classes that typed text may mean. Enter takes the first, which is the text itself and never a completion. */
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
  return [literal, ...starting, ...containing];
}
