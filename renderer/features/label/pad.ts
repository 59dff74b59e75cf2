import { defineStore } from 'pinia';
import { computed, ref, shallowRef, watch } from 'vue';
import { goals } from '../../../core/contract';
import { describeSentinels, findSentinels } from '../../../core/contract';
import { answersAbout, isAnswered, isSameSubject, type AnswerLabel, type Subject } from '../../../core/contract/label';
import { service } from '../../app/client';
import { useProject } from '../../app/project';
import { readNumber } from '../../ui/number-entry';
import { choicesFor, digitKeys } from './class-choices';
import type { Reply } from './outbox';
import { useLabelStore } from './store';

/** Offered beside the class to find, until the analyst has named another. */
const NOT_POSITIVE = 'other';

/** Keys that follow each other this closely may have been meant as one number. */
const BURST_MILLISECONDS = 1000;
/** More keys than this in a row are quick answers, and no number. */
const LONGEST_NUMBER = 4;

/** A note is saved once typing has paused for this long, so that closing the window does not lose it. */
const PAUSE_MILLISECONDS = 500;

/** What is being typed, and what the keys and buttons of the queue do. */
export const usePad = defineStore('label-pad', () => {
  const project = useProject();
  const store = useLabelStore();
  const text = ref('');
  const error = ref<string>();
  const cursor = ref(0);
  /** The note that is being written. It belongs to the subject that it was begun for. */
  const note = shallowRef<{ subject: Subject; text: string }>();
  watch(text, () => ([cursor.value, error.value] = [0, undefined]), { flush: 'sync' });
  watch([() => store.dispatcher, () => project.question?.goal], () => ([text.value, note.value] = ['', undefined]));

  const forValues = computed(() => !!project.question && goals[project.question.goal].numeric);
  /** A class that was typed a moment ago has its key before it is saved. */
  const classes = computed(() => {
    const { goal, classes: saved = [] } = project.question ?? {};
    const typed = store.dispatcher.outbox.entries.value.flatMap((entry) =>
      entry.kind === 'reply' && typeof entry.reply.label === 'string' ? entry.reply.label : [],
    );
    const names = [...new Set([...saved, ...typed])];
    return goal && goals[goal].search && names.length === 1 ? [...new Set([...names, NOT_POSITIVE])] : names;
  });
  const keys = computed(() => digitKeys(classes.value));
  const choices = computed(() => choicesFor(classes.value, text.value));
  /** The class that Tab fills in, while the text names none. */
  const completion = computed(() =>
    !forValues.value && choices.value[cursor.value]?.index < 0 ? choices.value[1] : undefined,
  );
  const earlier = computed(() => store.shown && store.answerOf(store.shown));
  /**
   * Keys count while there is something to answer, or the queue is on its way. After a failure they do not: one that
   * is pressed again because nothing moved would go to the next node.
   */
  const ready = computed(
    () =>
      !store.needsPositive &&
      !store.dispatcher.outbox.failure.value &&
      (store.shown !== undefined || store.follower.running),
  );

  /** The digit keys that gave the latest answers. */
  let burst = { digits: '', until: 0 };
  const digitsJustPressed = (): string => (performance.now() < burst.until ? burst.digits : '');

  function reply(given: Reply, digit = ''): void {
    if (!ready.value) return;
    burst = { digits: digit && digitsJustPressed() + digit, until: performance.now() + BURST_MILLISECONDS };
    const noted = isSameSubject(note.value?.subject, store.dispatcher.target());
    store.dispatcher.reply({ ...given, note: noted ? note.value!.text : undefined });
    if (noted) note.value = undefined;
    text.value = '';
  }

  const answer = (label: AnswerLabel): void => reply({ status: 'answered', label });

  function press(key: string): void {
    reply({ status: 'answered', label: classes.value[keys.value.indexOf(key)] }, key);
  }

  function submit(): void {
    const pressed = digitsJustPressed();
    const number = pressed + text.value;
    burst.until = 0;
    if (pressed && pressed.length <= LONGEST_NUMBER && /^\d[\d.]+$/.test(number)) {
      for (let key = 0; key < pressed.length; key++) store.dispatcher.outbox.add({ kind: 'undo' });
      text.value = number;
      error.value = `In “${number}”, ${[...pressed].join(' and ')} answered at once as a key, and that was taken back. Press Enter again to answer “${number}”.`;
      return;
    }
    if (text.value.trim() === '') return;
    if (!forValues.value) return answer(choices.value[cursor.value].name);
    const entry = readNumber(text.value, { unambiguous: true });
    if (entry.value === undefined) error.value = entry.error;
    else answerValue(entry.value);
  }

  /** A value such as −9999 is taken only at a second Enter. */
  function answerValue(value: number): void {
    const earlier = answersAbout(project.question!, store.shown?.measurement).map(({ label }) => Number(label));
    const doubt = `${describeSentinels([value])}. If there is none, choose “Cannot be checked”. Press Enter again to keep it.`;
    if (error.value !== doubt && findSentinels([value], earlier).size > 0) error.value = doubt;
    else answer(value);
  }

  /** Goes through the answers, oldest to newest, and past the newest back to the queue. */
  function browse(step: -1 | 1): void {
    const { dispatcher } = store;
    const { measurement } = dispatcher.chosen.value ?? dispatcher.line.subjectOf('');
    const saved = answersAbout(project.question!, measurement).map(({ id }) => id);
    const ids = [...new Set([...saved, ...dispatcher.unsaved.value.map(({ id }) => id)])];
    const isChosen = isSameSubject(dispatcher.chosen.value, dispatcher.target());
    const place = isChosen ? ids.indexOf(dispatcher.chosen.value!.id) : -1;
    const id = ids[Math.max(0, (place < 0 ? ids.length : place) + step)];
    dispatcher.choose(id === undefined ? undefined : { id, measurement });
  }

  /** Skipping something that has an answer would wipe it out, so that only moves on. */
  function skip(): void {
    const target = store.dispatcher.target();
    const isUnsaved = store.dispatcher.unsaved.value.some((subject) => isSameSubject(subject, target));
    if (target && (isUnsaved || store.answerOf(target))) browse(1);
    else reply({ status: 'skipped' });
  }

  function openNote(): void {
    const subject = store.dispatcher.target();
    if (subject && !isSameSubject(subject, note.value?.subject)) {
      note.value = { subject, text: store.noteOn(subject) ?? '' };
    }
  }

  async function saveNote(): Promise<void> {
    if (note.value) await service.label.note({ ...note.value.subject, text: note.value.text });
  }

  watch(note, (_, __, onCleanup) => {
    const timer = setTimeout(saveNote, PAUSE_MILLISECONDS);
    onCleanup(() => clearTimeout(timer));
  });

  async function closeNote(): Promise<void> {
    const written = note.value;
    await saveNote();
    if (note.value === written) note.value = undefined;
  }

  return {
    ...{ text, error, cursor, note, forValues, classes, keys, choices, completion, earlier, ready },
    ...{ answer, press, submit, browse, skip, openNote, closeNote },
    giveUp: (): void => reply({ status: 'uncheckable' }),
    hasLabel: computed(() => earlier.value !== undefined && isAnswered(earlier.value)),
  };
});
