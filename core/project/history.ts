import { applyPatches, enablePatches, produceWithPatches, type Patch } from 'immer';
import type { ProjectDocument } from './document';

enablePatches();

export type { Patch };

/** One thing that the analyst did, and how to take it back. */
export interface Step {
  /** Completes "Undo …": "answer node 12". */
  readonly label: string;
  readonly patches: readonly Patch[];
  readonly inverse: readonly Patch[];
  readonly group?: string;
}

/** An entry of the project's log. Replaying the entries gives the document and both stacks again. */
export type Change =
  | { readonly kind: 'edit'; readonly step: Step }
  | { readonly kind: 'set'; readonly patches: readonly Patch[] }
  | { readonly kind: 'undo' }
  | { readonly kind: 'redo' };

export interface History {
  readonly document: ProjectDocument;
  readonly done: readonly Step[];
  readonly undone: readonly Step[];
}

export interface EditOptions {
  /**
   * False for what follows from the analyst's work and is not part of it: a layout, a cached result, the open tab.
   * Such an edit assigns whole fields, and undoable edits never reach inside those.
   */
  undoable?: boolean;
  /** Consecutive edits of one group, such as typing in one field, are undone together. */
  group?: string;
}

/** The change that a recipe makes, or nothing if it leaves the document as it is. */
export function describeEdit(
  document: ProjectDocument,
  label: string,
  recipe: (draft: ProjectDocument) => void,
  { undoable = true, group }: EditOptions = {},
): Change | undefined {
  const [, patches, inverse] = produceWithPatches(document, (draft) => void recipe(draft as ProjectDocument));
  if (patches.length === 0) return undefined;
  return undoable ? { kind: 'edit', step: { label, patches, inverse, group } } : { kind: 'set', patches };
}

export function patchesOf({ done, undone }: Omit<History, 'document'>, change: Change): readonly Patch[] {
  switch (change.kind) {
    case 'edit':
      return change.step.patches;
    case 'set':
      return change.patches;
    case 'undo':
      return done[done.length - 1].inverse;
    case 'redo':
      return undone[undone.length - 1].patches;
  }
}

export function patchDocument(document: ProjectDocument, patches: readonly Patch[]): ProjectDocument {
  return applyPatches(document, patches);
}

/** Applies the changes in one pass, so that a long log costs no more than its length. */
export function advance(history: History, changes: readonly Change[]): History {
  const stacks = { done: [...history.done], undone: [...history.undone] };
  const patches = changes.flatMap((change) => {
    const forward = patchesOf(stacks, change);
    if (change.kind === 'undo') stacks.undone.push(...stacks.done.splice(-1));
    if (change.kind === 'redo') stacks.done.push(...stacks.undone.splice(-1));
    if (change.kind === 'edit') {
      pushStep(stacks.done, change.step);
      stacks.undone = [];
    }
    return forward;
  });
  return { document: patchDocument(history.document, patches), ...stacks };
}

function pushStep(done: Step[], step: Step): void {
  const last = done.at(-1);
  if (step.group === undefined || last?.group !== step.group) {
    done.push(step);
    return;
  }
  done[done.length - 1] = {
    ...step,
    patches: [...last.patches, ...step.patches],
    inverse: [...step.inverse, ...last.inverse],
  };
}
