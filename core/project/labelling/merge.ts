import { answersAbout, compareClasses, isAnswered, setAnswers } from '../answers';
import type { Answer, AnswerLabel, Subject } from '../answers';
import type { Question } from '../question';
import { classMatcher } from './classes';
import type { MergeRules } from './options';

/** An answer as a file or a column gives it. */
export interface Entry extends Omit<Answer, 'time'>, Subject {
  /** Absent in a column of the node table. */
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
  /** Rows that say that a node was skipped or cannot be checked. */
  passed: number;
  newClasses: string[];
  conflicts: Conflict[];
}

/**
 * Adds entries to a question's answers, and lists the conflicts. They are settled in favour of the earlier label
 * unless the rule is `replace`. `saved` holds the answers that `draft` starts with.
 */
export function mergeAnswers(
  draft: Question,
  saved: Question,
  entries: readonly Entry[],
  { conflicts: rule, time }: Pick<MergeRules, 'conflicts'> & { time: number },
): MergeCounts {
  const counts: MergeCounts = { added: 0, replaced: 0, unchanged: 0, passed: 0, newClasses: [], conflicts: [] };
  const knownClass = classMatcher(saved.classes);
  const spelled = (entry: Entry): Entry =>
    typeof entry.label === 'string' ? { ...entry, label: knownClass(entry.label) ?? entry.label } : entry;
  const newClasses = new Set<string>();

  for (const measurement of [false, true]) {
    const own = entries.filter((entry) => Boolean(entry.measurement) === measurement).map(spelled);
    if (own.length === 0) continue;
    const answers = new Map(answersAbout(saved, measurement).map((answer) => [answer.id, answer]));
    let changed = false;
    for (const entry of oneForEach(own, rule, counts.conflicts)) {
      const earlier = answers.get(entry.id);
      const answer = merged(earlier, entry, rule, counts);
      if (!answer) continue;
      const isCorrection = earlier?.status === answer.status;
      if (!isCorrection) answers.delete(entry.id);
      answers.set(entry.id, { ...answer, time: isCorrection ? earlier.time : time });
      if (typeof answer.label === 'string' && knownClass(answer.label) === undefined) newClasses.add(answer.label);
      changed = true;
    }
    if (changed) setAnswers(draft, measurement, [...answers.values()]);
  }
  counts.newClasses = [...newClasses].sort(compareClasses);
  if (newClasses.size > 0) draft.classes = [...saved.classes, ...counts.newClasses];
  return counts;
}

/** Settles what the entries say among themselves. */
function oneForEach(entries: readonly Entry[], rule: MergeRules['conflicts'], conflicts: Conflict[]): Iterable<Entry> {
  const chosen = new Map<string, Entry>();
  for (const entry of entries) {
    const earlier = chosen.get(entry.id);
    if (earlier?.label === undefined) {
      chosen.set(entry.id, entry);
    } else if (entry.label !== undefined && entry.label !== earlier.label) {
      const { id, label, line } = entry;
      conflicts.push({ id, label, line, earlier: earlier.label, earlierLine: earlier.line });
      if (rule === 'replace') chosen.set(id, entry);
    }
  }
  return chosen.values();
}

/** The answer that an entry leaves, or nothing if the earlier one stands. */
function merged(
  earlier: Answer | undefined,
  { id, status, label, line, note: givenNote }: Entry,
  rule: MergeRules['conflicts'],
  counts: MergeCounts,
): Omit<Answer, 'time'> | undefined {
  const note = givenNote || earlier?.note;
  const answer = { id, status, ...(label !== undefined && { label }), ...(note && { note }) };
  if (label === undefined) {
    if (earlier && (isAnswered(earlier) || earlier.status === status)) return undefined;
    counts.passed++;
  } else if (earlier?.label === undefined) {
    counts.added++;
  } else if (earlier.label === label) {
    counts.unchanged++;
    if (note === earlier.note) return undefined;
  } else {
    counts.conflicts.push({ id, label, line, earlier: earlier.label });
    if (rule !== 'replace') return undefined;
    counts.replaced++;
  }
  return answer;
}
