import { SondeError } from '../../errors';
import { goals } from '../../goals';
import { answersAbout, isAnswered, setAnswers, type Answer, type AnswerLabel, type Subject } from '../answers';
import type { Question } from '../question';
import { ensureClass } from './classes';
import { looseNote, recordNote, setLooseNotes } from './notes';
import { isDisputed } from './reviews';

// Each edit takes a draft and the question that it is a draft of. Searching a draft would make a proxy of each answer.

/**
 * Gives a subject its answer, or corrects the one that it has, which settles any disagreement about it. A note stays
 * until another is given.
 */
export function recordAnswer(draft: Question, saved: Question, given: Answer & Subject): void {
  const { id, measurement = false, status, time, reviewer } = given;
  const answers = answersAbout(saved, measurement);
  const place = answers.findLastIndex((answer) => answer.id === id);
  const earlier: Answer | undefined = answers[place];
  const note = given.note ?? earlier?.note ?? looseNote(saved, given);
  const answer: Answer = { id, status, time, ...(note && { note }), ...(reviewer && { reviewer }) };
  if (isAnswered(answer)) answer.label = labelFor(draft, given.label);
  if (earlier ? earlier.unasked : given.unasked) answer.unasked = true;
  if (earlier?.reviews) Object.assign(answer, { reviews: earlier.reviews, settled: true });

  if (!earlier) {
    answersAbout(draft, measurement).push(answer);
    setLooseNotes(draft, saved, [{ id, measurement, text: '' }]);
  } else if (earlier.status !== status) {
    setAnswers(draft, measurement, [...answers.toSpliced(place, 1), answer]);
  } else if (earlier.label !== answer.label || isDisputed(earlier)) {
    const { date } = earlier;
    answersAbout(draft, measurement)[place] = { ...answer, time: earlier.time, ...(date !== undefined && { date }) };
  } else {
    recordNote(draft, saved, { id, measurement, text: note ?? '' });
  }
}

/** Takes back the answers that meet the test, so that their subjects can be asked for again. Their notes stay. */
export function withdrawAnswers(
  draft: Question,
  saved: Question,
  measurement: boolean,
  test: (answer: Answer) => boolean,
): void {
  const answers = answersAbout(saved, measurement);
  const kept = answers.filter((answer) => !test(answer));
  if (kept.length < answers.length) setAnswers(draft, measurement, kept);
  const notes = answers.filter(test).map(({ id, note = '' }) => ({ id, measurement, text: note }));
  setLooseNotes(draft, saved, notes);
}

function labelFor(draft: Question, label: AnswerLabel | undefined): AnswerLabel {
  if (goals[draft.goal].numeric) {
    if (typeof label === 'number') return label;
    throw new SondeError('invalid-input', 'This question asks for values, so the answer must be a number.');
  }
  if (label === undefined) throw new SondeError('invalid-input', 'The answer must name a class.');
  return ensureClass(draft, String(label));
}
