import { SondeError } from '../../errors';
import { labelsOf, relabelled } from '../answers';
import { renameInAudits } from '../audits';
import type { Question } from '../question';
import { compareSpellings, spellingKey } from '../../formats/same-name';

/** Gives the class that a typed name means: "fraud" is the class "Fraud", unless it is a class of its own. */
export function classMatcher(classes: readonly string[]): (name: string) => string | undefined {
  const exact = new Set(classes);
  const alike = new Map(classes.toReversed().map((name) => [spellingKey(name), name]));
  return (name) => {
    if (exact.has(name)) return name;
    const other = alike.size > 0 ? alike.get(spellingKey(name)) : undefined;
    return other !== undefined && compareSpellings([other, name]) === 'same' ? other : undefined;
  };
}

/** @returns the name under which the question now has the class */
export function ensureClass(draft: Question, name: string): string {
  const known = classMatcher(draft.classes)(name);
  if (known === undefined) draft.classes.push(name);
  return known ?? name;
}

/** A name that another class has already merges the two. `saved` is the question that `draft` is a draft of. */
export function renameClass(draft: Question, saved: Question, from: string, name: string): void {
  const place = placeOf(saved, from);
  const other = classMatcher(saved.classes.toSpliced(place, 1))(name);
  const to = other ?? name;
  if (to === from) return;
  draft.classes = other === undefined ? saved.classes.with(place, to) : saved.classes.toSpliced(place, 1);
  draft.answers = saved.answers.map((answer) =>
    labelsOf(answer).includes(from) ? relabelled(answer, (label) => (label === from ? to : label)) : answer,
  );
  if (draft.positiveClass === from) draft.positiveClass = to;
  renameInAudits(draft.label.audits ?? [], from, to);
}

export function removeClass(draft: Question, saved: Question, name: string): void {
  const place = placeOf(saved, name);
  if (saved.answers.some((answer) => labelsOf(answer).includes(name))) {
    throw new SondeError('invalid-input', `Some answers name the class "${name}". Merge it into another instead.`);
  }
  draft.classes.splice(place, 1);
  if (draft.positiveClass === name) delete draft.positiveClass;
}

function placeOf({ classes }: Question, name: string): number {
  if (classes.includes(name)) return classes.indexOf(name);
  throw new SondeError('invalid-input', `There is no class "${name}" any more.`);
}
