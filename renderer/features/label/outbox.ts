import { shallowRef } from 'vue';
import type { Answer } from '../../../core/contract';
import type { Subject } from '../../../core/contract/label';
import { heldAnswers } from '../../app/unsaved';

export type Reply = Pick<Answer, 'status' | 'label' | 'note'>;

/** Something that the analyst has typed. A reply without a subject was typed ahead of the queue. */
export type Entry = { kind: 'reply'; reply: Reply; subject?: Subject } | { kind: 'undo' | 'redo' };

export interface Post {
  /** Resolves once the disk has it. */
  send(entry: Entry): Promise<unknown>;
  /** What the queue asks for now, if it knows yet. */
  current(): Subject | undefined;
}

/** Saves what was typed, one entry at a time and in order. An entry that fails stays, with all that came after it. */
export class Outbox {
  readonly entries = shallowRef<readonly Entry[]>([]);
  readonly failure = shallowRef<unknown>();
  private sending = false;

  constructor(private readonly post: Post) {}

  add(entry: Entry): void {
    this.hold([...this.entries.value, entry]);
    void this.flush();
  }

  /** Also to be called when the queue has grown, for replies that were typed ahead of it. */
  async flush(): Promise<void> {
    if (this.sending || this.failure.value) return;
    this.sending = true;
    try {
      for (let entry = this.ready(); entry; entry = this.ready()) {
        await this.post.send(entry);
        this.hold(this.entries.value.filter((other) => other !== entry));
      }
    } catch (error) {
      this.failure.value = error;
    } finally {
      this.sending = false;
    }
  }

  retry(): Promise<void> {
    this.failure.value = undefined;
    return this.flush();
  }

  discard(): void {
    this.hold([]);
    this.failure.value = undefined;
  }

  /** Once its queue is gone, nothing will say what those replies were about. @returns their number */
  dropTypedAhead(): number {
    const { length } = this.entries.value;
    this.hold(this.entries.value.filter((entry) => entry.kind !== 'reply' || entry.subject));
    return length - this.entries.value.length;
  }

  private hold(entries: readonly Entry[]): void {
    this.entries.value = entries;
    const replies = entries.filter(({ kind }) => kind === 'reply').length;
    if (replies > 0) heldAnswers.set(this, replies);
    else heldAnswers.delete(this);
  }

  private ready(): Entry | undefined {
    const [first, ...rest] = this.entries.value;
    if (first?.kind !== 'reply' || first.subject) return first;
    const subject = this.post.current();
    if (!subject) return undefined;
    this.hold([{ ...first, subject }, ...rest]);
    return this.entries.value[0];
  }
}
