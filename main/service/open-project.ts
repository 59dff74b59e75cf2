import type { ProjectState, ProjectStatus, ServiceEvents } from '../../core/contract/protocol';
import { SondeError } from '../../core/errors';
import { quote } from '../../core/formats/report';
import type { Network } from '../../core/graph/network';
import { chunkIdsIn, type ChunkRef, type StoreChunk } from '../../core/project/chunks';
import { questionOf, type ProjectDocument } from '../../core/project/document';
import {
  advance,
  describeEdit,
  patchesOf,
  questionOfStep,
  type Change,
  type EditOptions,
  type Step,
} from '../../core/project/history';
import { roundsFingerprint, withRounds } from '../../core/project/rounds';
import { Memo } from '../worker/memo';
import { addChunk, readChunk, type Chunks } from './store/chunk-store';
import type { ProjectFile } from './store/project-file';
import type { Contents } from './store/read-project';
import { Turns } from './turns';

/** Enough for the jobs that were asked for before an earlier round last changed. */
const KEPT_VIEWS = 4;

export type Recipe = (draft: ProjectDocument, store: StoreChunk) => void;

/** The project in memory. A change is seen here, and by the windows, only once the file has it. */
export class OpenProject {
  private readonly session = crypto.randomUUID();
  private readonly turns = new Turns();
  private readonly memos = new Memo();
  private readonly views = new Map<string, Network>();
  private revision = 0;
  private closed = false;

  constructor(
    private contents: Contents,
    private file: ProjectFile | undefined,
    private readonly announce: ServiceEvents['changed'],
  ) {}

  get document(): ProjectDocument {
    return this.contents.history.document;
  }

  get path(): string | undefined {
    return this.file?.path;
  }

  get state(): ProjectState {
    return { ...this.status, document: this.document };
  }

  private get status(): ProjectStatus {
    const { done, undone } = this.contents.history;
    const { session, revision, path } = this;
    return { session, revision, path, undo: this.labelOf(done.at(-1)), redo: this.labelOf(undone.at(-1)) };
  }

  private labelOf(step?: Step): string | undefined {
    const question = step && questionOfStep(this.document, step);
    const isElsewhere = question && question !== questionOf(this.document);
    return isElsewhere ? `${step.label} in ${quote(question.name)}` : step?.label;
  }

  readChunk<Value>(ref: ChunkRef<Value>): Value {
    return (this.views.get(ref.$chunk) as Value | undefined) ?? readChunk(this.contents.chunks, ref);
  }

  async chunk<Value>(ref: ChunkRef<Value>): Promise<Value> {
    return this.readChunk(ref);
  }

  /** As the question sees it, which is the active one unless another is named. */
  network(question?: string): Promise<Network> {
    return this.chunk(this.networkFor(question));
  }

  /** A network with the columns of earlier rounds is read like a chunk, but is worked out anew and never saved. */
  networkFor(id?: string): ChunkRef<Network> {
    const { document } = this;
    const question = questionOf(document, id);
    const rounds = roundsFingerprint(document, question);
    if (!rounds) return document.network;
    const $chunk = `${document.network.$chunk} ${rounds}`;
    if (!this.views.has($chunk)) {
      for (const older of [...this.views.keys()].slice(0, -KEPT_VIEWS)) this.views.delete(older);
      this.views.set($chunk, withRounds(this.readChunk(document.network), document, question));
    }
    return { $chunk };
  }

  /** Keeps one unsaved value for each key while its fingerprint holds. */
  memo<Value>(key: string, fingerprint: string, make: () => Value): Value {
    return this.memos.get(key, fingerprint, make);
  }

  /** Applies the recipe to the latest document, whole or not at all. Resolves once the edit is on the disk. */
  edit(label: string, recipe: Recipe, options?: EditOptions): Promise<void> {
    return this.commit((added) =>
      describeEdit(this.document, label, (draft) => recipe(draft, (value) => addChunk(added, value)), options),
    );
  }

  undo(): Promise<void> {
    return this.travel('undo', 'done');
  }

  redo(): Promise<void> {
    return this.travel('redo', 'undone');
  }

  /** Takes the top step of a stack, and turns to the question that it changes, so that nothing changes unseen. */
  private async travel(kind: 'undo' | 'redo', stack: 'done' | 'undone'): Promise<void> {
    let question: string | undefined;
    await this.commit(() => {
      const step = this.contents.history[stack].at(-1);
      question = step && questionOfStep(this.document, step)?.id;
      return step && { kind };
    });
    if (question) await this.edit('', (draft) => (draft.activeQuestion = question!), { undoable: false });
  }

  /** Carries on in the file that `create` writes. */
  moveTo(create: (contents: Contents) => Promise<ProjectFile>): Promise<void> {
    return this.whileOpen(async () => {
      const older = this.file;
      this.file = await create(this.contents);
      await older?.close();
      this.announce(this.status, []);
    });
  }

  /** The document and its chunks without the undo history, which may hold what the analyst has since deleted. */
  withoutHistory(): Contents {
    return { chunks: new Map(this.contents.chunks), history: { document: this.document, done: [], undone: [] } };
  }

  close(): Promise<void> {
    return this.turns.take(async () => {
      this.closed = true;
      this.memos.clear();
      await this.file?.close();
    });
  }

  private whileOpen(work: () => Promise<void>): Promise<void> {
    return this.turns.take(() => {
      if (this.closed) throw new SondeError('cancelled', 'The project was closed before this was saved.');
      return work();
    });
  }

  private commit(describe: (added: Chunks) => Change | undefined): Promise<void> {
    return this.whileOpen(async () => {
      const added: Chunks = new Map();
      const change = describe(added);
      if (!change) return;
      const { history, chunks } = this.contents;
      const next = advance(history, [change]);
      await this.file?.append(change, added, this.contents);
      added.forEach((chunk, id) => chunks.set(id, chunk));
      this.contents = { history: next, chunks };
      this.revision++;
      this.announce(this.status, patchesOf(history, change));
      if (this.file?.wantsCompacting) void this.turns.take(() => this.compact());
    });
  }

  private async compact(): Promise<void> {
    if (this.closed || !this.file?.wantsCompacting) return;
    const { history, chunks } = this.contents;
    const live = chunkIdsIn(history);
    for (const id of chunks.keys()) if (!live.has(id)) chunks.delete(id);
    await this.file.compact(this.contents);
  }
}
