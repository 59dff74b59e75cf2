import { answersAbout, compareClasses, isAnswered, setAnswers } from '../answers';
import type { Answer, AnswerLabel, Subject } from '../answers';
import type { Question } from '../question';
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
  const knownClasses = new Set(saved.classes);
  const newClasses = new Set<string>();

  for (const measurement of [false, true]) {
    const own = entries.filter((entry) => Boolean(entry.measurement) === measurement);
    if (own.length === 0) continue;
    const answers = new Map(answersAbout(saved, measurement).map((answer) => [answer.id, answer]));
    let changed = false;
    for (const entry of oneForEach(own, rule, counts.conflicts)) {
      const earlier = answers.get(entry.id);
      if (!prevails(entry, earlier, rule, counts)) continue;
      const isCorrection = earlier?.status === entry.status;
      if (earlier && !isCorrection) answers.delete(entry.id);
      const answer = answerFrom(entry, isCorrection ? earlier.time : time, earlier?.note);
      answers.set(entry.id, answer);
      if (typeof answer.label === 'string' && !knownClasses.has(answer.label)) newClasses.add(answer.label);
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

/** Whether the entry changes what the project has. It is counted either way. */
function prevails(
  { id, status, label, line, note }: Entry,
  earlier: Answer | undefined,
  rule: MergeRules['conflicts'],
  counts: MergeCounts,
): boolean {
  if (label === undefined) {
    if (earlier && (isAnswered(earlier) || earlier.status === status)) return false;
    counts.passed++;
  } else if (earlier?.label === undefined) {
    counts.added++;
  } else if (earlier.label === label) {
    counts.unchanged++;
    return note !== undefined && note !== earlier.note;
  } else {
    counts.conflicts.push({ id, label, line, earlier: earlier.label });
    if (rule !== 'replace') return false;
    counts.replaced++;
  }
  return true;
}

function answerFrom({ id, status, label, note }: Entry, time: number, earlierNote?: string): Answer {
  const answer: Answer = label === undefined ? { id, status, time } : { id, status, label, time };
  if (note ?? earlierNote) answer.note = note ?? earlierNote;
  return answer;
}
