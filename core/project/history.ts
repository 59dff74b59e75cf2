import { enablePatches, produceWithPatches } from 'immer';
import type { ProjectDocument } from './document';
import { applyPatches, spliceBetween, type Patch } from './patches';
import type { Question } from './question';

enablePatches();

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
  const [edited, forward, back] = produceWithPatches(document, (draft) => void recipe(draft as ProjectDocument));
  const { patches, inverse } = withAnswersSpliced(document, edited, { patches: forward, inverse: back });
  if (patches.length === 0) return undefined;
  return undoable ? { kind: 'edit', step: { label, patches, inverse, group } } : { kind: 'set', patches };
}

type Patches = Pick<Step, 'patches' | 'inverse'>;

/**
 * immer describes a reassigned or shifted list by all of its items. Answers can number a million, so their patches are
 * replaced by the few splices that do the same.
 */
function withAnswersSpliced(before: ProjectDocument, after: ProjectDocument, found: Patches): Patches {
  const questionsMoved = found.patches.some(({ path }) => path[0] === 'questions' && path.length <= 2);
  if (questionsMoved) return found;
  const isOther = ({ path }: Patch): boolean => path[0] !== 'questions' || path[2] !== 'answers';
  const splices = before.questions.flatMap(({ answers }, index) => {
    const edited = after.questions[index].answers;
    return edited === answers ? [] : [spliceBetween(['questions', index, 'answers'], answers, edited)];
  });
  return {
    patches: [...found.patches.filter(isOther), ...splices.flatMap(({ patches }) => patches)],
    inverse: [...found.inverse.filter(isOther), ...splices.flatMap(({ inverse }) => inverse)],
  };
}

/** The question within which a step stays, if there is one. `document` is the state before or after the step. */
export function questionOfStep({ questions }: ProjectDocument, { patches }: Step): Question | undefined {
  const index = patches[0]?.path[1];
  const isWithin = ({ path }: Patch): boolean => path[0] === 'questions' && path[1] === index && path.length > 2;
  return patches.every(isWithin) ? questions[Number(index)] : undefined;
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
  return { document: applyPatches(history.document, patches), ...stacks };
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
