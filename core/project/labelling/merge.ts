import { spellingKey } from '../../formats/same-name';
import { answersAbout, compareClasses, isAnswered, labelsOf, setAnswers } from '../answers';
import type { Answer, AnswerLabel, Note, Review, Subject } from '../answers';
import type { Question } from '../question';
import { joinNotes, setLooseNotes } from './notes';
import type { MergeRules } from './options';
import { isDisputed } from './reviews';

/** An answer as a file, a column or another project gives it. Without a status, it is only a note. */
export interface Entry extends Partial<Pick<Answer, 'status' | 'label' | 'date' | 'note' | 'reviewer'>>, Subject {
  /** Only in a table. */
  line?: number;
}

export interface Conflict {
  id: string;
  label: AnswerLabel;
  line?: number;
  /** The label that it contradicts: the project's or, with a line, one higher up in the file. */
  earlier: AnswerLabel;
  earlierLine?: number;
}

export interface MergeCounts {
  added: number;
  replaced: number;
  /** Labels that the project had already. */
  unchanged: number;
  /** Labels that another person gave a node that has one, alike or not. */
  confirmed: number;
  disputed: number;
  /** Rows that say that a node was skipped or cannot be checked. */
  passed: number;
  /** Rows that gave nothing but a note. */
  noted: number;
  newClasses: string[];
  conflicts: Conflict[];
}

export interface Merging extends Pick<MergeRules, 'conflicts'> {
  time: number;
  /** The name of the project that the entries come from, which stands for whoever worked there unnamed. */
  colleague?: string;
}

/**
 * Adds entries to a question's answers. Where two people differ, both labels are kept. Where one contradicts
 * themselves, or nobody is named, that is a conflict: it is listed, and settled in favour of the earlier label unless
 * the rule is `replace`. `saved` holds the answers that `draft` starts with.
 */
export function mergeAnswers(
  draft: Question,
  saved: Question,
  entries: readonly Entry[],
  merging: Merging,
): MergeCounts {
  const tallies = { added: 0, replaced: 0, unchanged: 0, confirmed: 0, disputed: 0, passed: 0, noted: 0 };
  const counts: MergeCounts = { ...tallies, newClasses: [], conflicts: [] };
  const classes = new Set(saved.classes);
  const notes: Note[] = [];

  // A name that is typed in another case is the same person.
  const people = new Map<string, string>();
  const person = (name: string): string => {
    const key = spellingKey(name);
    if (!people.has(key)) people.set(key, name);
    return people.get(key)!;
  };
  for (const answer of saved.answers)
    for (const { reviewer } of [answer, ...(answer.reviews ?? [])]) if (reviewer) person(reviewer);

  for (const measurement of [false, true]) {
    const isOwn = (subject: Subject): boolean => Boolean(subject.measurement) === measurement;
    const own = entries
      .filter(isOwn)
      .map((entry) => (entry.reviewer ? { ...entry, reviewer: person(entry.reviewer) } : entry));
    if (own.length === 0) continue;
    const answers = new Map(answersAbout(saved, measurement).map((answer) => [answer.id, answer]));
    const loose = new Map(saved.notes?.filter(isOwn).map(({ id, text }) => [id, text]));
    let changed = false;
    for (const entry of oneForEach(own, merging.conflicts, counts.conflicts)) {
      const { id } = entry;
      const earlier = answers.get(id);
      const earlierNote = earlier?.note ?? loose.get(id);
      const note = joinNotes(earlierNote, entry.note);
      const answer = merged(earlier, entry, merging, counts);
      if (answer === earlier && note === earlierNote) continue;
      if (answer === earlier && entry.label === undefined) counts.noted++;
      if (!answer || loose.has(id)) loose.set(id, answer ? '' : note!);
      if (!answer) continue;
      if (earlier?.status !== answer.status) answers.delete(id);
      answers.set(id, note ? { ...answer, note } : answer);
      for (const label of labelsOf(answer)) if (typeof label === 'string') classes.add(label);
      changed = true;
    }
    if (changed) setAnswers(draft, measurement, [...answers.values()]);
    for (const [id, text] of loose) notes.push({ id, measurement, text });
  }
  setLooseNotes(draft, saved, notes);
  counts.newClasses = [...classes].slice(saved.classes.length).sort(compareClasses);
  if (counts.newClasses.length > 0) draft.classes = [...saved.classes, ...counts.newClasses];
  return counts;
}

/** Settles what each person's entries say among themselves. */
function oneForEach(entries: readonly Entry[], rule: MergeRules['conflicts'], conflicts: Conflict[]): Iterable<Entry> {
  const chosen = new Map<string, Entry>();
  for (const entry of entries) {
    const key = entry.reviewer ? `${entry.id}\0${entry.reviewer}` : entry.id;
    const earlier = chosen.get(key);
    let prevails = earlier?.label === undefined && (entry.status !== undefined || !earlier);
    if (earlier?.label !== undefined && entry.label !== undefined && entry.label !== earlier.label) {
      const { id, label, line } = entry;
      conflicts.push({ id, label, line, earlier: earlier.label, earlierLine: earlier.line });
      prevails = rule === 'replace';
    }
    chosen.set(key, earlier ? { ...(prevails ? entry : earlier), note: joinNotes(earlier.note, entry.note) } : entry);
  }
  return chosen.values();
}

/** The answer that the subject has after the entry, which is counted. Notes are left to the caller. */
function merged(earlier: Answer | undefined, entry: Entry, merging: Merging, counts: MergeCounts): Answer | undefined {
  const { id, status, label, date, reviewer = merging.colleague } = entry;
  if (status === undefined) return earlier;
  if (label !== undefined && earlier?.label !== undefined) {
    return reviewed(
      earlier,
      { label, date: date ?? merging.time, ...(reviewer && { reviewer }) },
      entry,
      merging,
      counts,
    );
  }
  if (label === undefined && earlier && (isAnswered(earlier) || earlier.status === status)) return earlier;
  counts[label === undefined ? 'passed' : 'added']++;
  return {
    ...{ id, status, ...(label !== undefined && { label }), time: merging.time },
    ...(date !== undefined && { date }),
    ...(reviewer && { reviewer }),
  };
}

/** The answer once a further label has been given for a subject that has one. */
function reviewed(earlier: Answer, review: Review, entry: Entry, merging: Merging, counts: MergeCounts): Answer {
  const { label, date = earlier.time, reviewer, settled, ...rest } = earlier;
  const inUse: Review = { label: label!, date, ...(reviewer && { reviewer }) };
  const reviews = earlier.reviews ?? [inUse];
  const replaces = merging.conflicts === 'replace';
  // A project that began as a copy of this one has its answers, to the millisecond. Those are no second opinion.
  const isKnown = (other: Review): boolean =>
    other.label === review.label &&
    (other.reviewer === review.reviewer || (other.date === review.date && !(other.reviewer && entry.reviewer)));
  if (review.reviewer ? [inUse, ...reviews].some(isKnown) : review.label === label) {
    counts.unchanged++;
    return replaces && !review.reviewer && isDisputed(earlier) ? { ...earlier, settled: true } : earlier;
  }

  const own = review.reviewer ? reviews.find((other) => other.reviewer === review.reviewer) : inUse;
  if (own && merging.colleague && entry.reviewer) {
    // Neither project says which of one person's two labels is the later, so the analyst is asked.
    const named = { ...review, reviewer: `${entry.reviewer} in ${merging.colleague}` };
    return reviewed(earlier, named, { ...entry, reviewer: undefined }, merging, counts);
  }
  if (own && !merging.colleague) {
    counts.conflicts.push({ id: entry.id, label: review.label, line: entry.line, earlier: own.label });
    if (!replaces) return earlier;
  }
  if (own === inUse) {
    counts.replaced++;
    return { ...rest, ...review, date: entry.date ?? date, ...(earlier.reviews && { settled: true }) };
  }
  counts[review.label === label ? 'confirmed' : 'disputed']++;
  const prevails = replaces || (own && own.reviewer === reviewer && !settled);
  return {
    ...{ ...rest, ...(prevails ? review : inUse), ...(settled && review.label === label && { settled }) },
    reviews: [...reviews.filter((other) => other !== own), review],
  };
}
