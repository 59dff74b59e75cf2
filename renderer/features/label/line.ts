import { computed, shallowRef } from 'vue';
import type { Queue, QueueItem, Subject } from '../../../core/contract/label';

/** Enough for a run of undos to bring back each node with its reason. */
const KEPT_BEHIND = 50;

/** The node being asked for, and the one announced as next. */
const SHOWN = 2;

/**
 * The queue as the analyst sees it. Whatever has been shown keeps its place until it is dealt with, so a plan that
 * arrives late never puts another node under a key that is already on its way down. Only the unseen tail is replaced.
 */
export class Line {
  private readonly items = shallowRef<readonly QueueItem[]>([]);
  private readonly promises = shallowRef<ReadonlySet<QueueItem>>(new Set());
  readonly queue = shallowRef<Queue>();

  /** An item leaves once the project has its answer, which is once the disk has, and comes back with an undo. */
  readonly open = computed(() => this.items.value.filter(({ id }) => !this.isDone(this.subjectOf(id))));
  readonly promised = computed(() => this.open.value.filter((item, at) => at === 0 || this.promises.value.has(item)));

  constructor(private readonly isDone: (subject: Subject) => boolean) {}

  /**
   * `asked` is what was promised when the queue was asked for; the service leaves out any of it that the constraints
   * now rule out. A queue that has missed an answer is not `current`, and its items only stand by.
   */
  receive(queue: Queue, asked: readonly QueueItem[], current: boolean): void {
    if (queue.measurements !== this.queue.value?.measurements) this.clear();
    const offered = new Set(queue.items.map(({ id }) => id));
    const staying = this.promised.value.filter(
      (item) => !queue.endedBy || offered.has(item.id) || !asked.includes(item),
    );
    const behind = this.items.value.filter((item) => !this.open.value.includes(item)).slice(-KEPT_BEHIND);
    const held = new Set([...behind, ...staying].map(({ id }) => id));
    this.queue.value = queue;
    this.items.value = [...behind, ...staying, ...queue.items.filter(({ id }) => !held.has(id))];
    this.promises.value = new Set([...behind, ...staying, ...this.open.value.slice(0, current ? SHOWN : 1)]);
  }

  /** Holds the place of an item that a reply is on its way to. */
  hold({ id }: Subject): void {
    this.promises.value = new Set([...this.promises.value, ...this.items.value.filter((item) => item.id === id)]);
  }

  /** Asks next for something whose answer was taken back. */
  putFirst(id: string): void {
    const item: QueueItem = this.items.value.find((known) => known.id === id) ?? {
      id,
      origin: 'method',
      reason: 'Its answer was taken back.',
      informed: [],
    };
    this.promises.value = new Set([...this.promises.value, item]);
    this.items.value = [item, ...this.items.value.filter((other) => other !== item)];
  }

  /** Whether the queue has asked for it. */
  has(id: string): boolean {
    return this.items.value.some((item) => item.id === id);
  }

  subjectOf(id: string): Subject {
    return { id, measurement: this.queue.value?.measurements };
  }

  clear(): void {
    this.items.value = [];
    this.queue.value = undefined;
  }
}
