import { computed, shallowRef } from 'vue';
import { isSameSubject, type Subject } from '../../../core/contract/label';
import { Line } from './line';
import { Outbox, type Entry, type Reply } from './outbox';

/** Decides what each key press is about, at the moment of the press, and sees it onto the disk. */
export class AnswerDispatcher {
  readonly line: Line;
  readonly outbox: Outbox;
  /** What the analyst has turned to in place of the queue. It is `spent` by a reply, and goes once that is saved. */
  private readonly choice = shallowRef<{ subject: Subject; spent?: Entry }>();

  readonly chosen = computed(() => this.choice.value?.subject);
  /** What the card shows. */
  readonly shown = computed(() => this.chosen.value ?? this.queued()[0]);
  /** The subjects of the replies that are not yet saved, oldest first. */
  readonly unsaved = computed(() =>
    this.outbox.entries.value.flatMap((entry) => (entry.kind === 'reply' && entry.subject) || []),
  );

  constructor(isDone: (subject: Subject) => boolean, send: (entry: Entry) => Promise<unknown>) {
    this.line = new Line(isDone);
    this.outbox = new Outbox({
      current: () => this.queued()[0],
      send: async (entry) => {
        await send(entry);
        if (this.choice.value?.spent === entry) this.choose(undefined);
      },
    });
  }

  /** What the next reply would be about. Behind an undo, or past the end of the line, that is not known yet. */
  target(): Subject | undefined {
    if (this.choice.value && !this.choice.value.spent) return this.choice.value.subject;
    if (this.unsaved.value.length < this.outbox.entries.value.length) return undefined;
    return this.queued().find((subject) => !this.unsaved.value.some((other) => isSameSubject(subject, other)));
  }

  reply(reply: Reply): void {
    const entry: Entry = { kind: 'reply', reply, subject: this.target() };
    if (this.choice.value && !this.choice.value.spent) this.choice.value = { ...this.choice.value, spent: entry };
    else if (entry.subject) this.line.hold(entry.subject);
    this.outbox.add(entry);
  }

  choose(subject: Subject | undefined): void {
    this.choice.value = subject && { subject };
  }

  private queued(): Subject[] {
    return this.line.open.value.map(({ id }) => this.line.subjectOf(id));
  }
}
