import { answersAbout, isSameSubject, type Note, type Subject } from '../answers';
import type { Question } from '../question';

/** The note on something that has no answer to hold it. */
export function looseNote({ notes }: Question, subject: Subject): string | undefined {
  return notes?.find((note) => isSameSubject(note, subject))?.text;
}

/** Replaces the loose notes on these subjects. An empty text removes one. */
export function setLooseNotes(draft: Question, saved: Question, changed: readonly Note[]): void {
  const keyOf = ({ id, measurement }: Subject): string => `${Number(measurement ?? false)}${id}`;
  const notes = new Map(saved.notes?.map((note) => [keyOf(note), note]));
  let differs = false;
  for (const { id, measurement, text } of changed) {
    const key = keyOf({ id, measurement });
    differs ||= text !== (notes.get(key)?.text ?? '');
    if (text) notes.set(key, { id, ...(measurement && { measurement }), text });
    else notes.delete(key);
  }
  if (differs) draft.notes = [...notes.values()];
}

/** Writes the note on a subject, whether or not it has an answer. */
export function recordNote(draft: Question, saved: Question, note: Note): void {
  const place = answersAbout(saved, note.measurement).findLastIndex(({ id }) => id === note.id);
  if (place < 0) return setLooseNotes(draft, saved, [note]);
  const answer = answersAbout(draft, note.measurement)[place];
  if (note.text) answer.note = note.text;
  else delete answer.note;
}

/** Both notes, where neither has the other in it already. */
export function joinNotes(earlier?: string, later?: string): string | undefined {
  if (!earlier || later?.includes(earlier)) return later;
  return !later || earlier.includes(later) ? earlier : `${earlier} / ${later}`;
}
