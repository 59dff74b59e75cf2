import * as z from 'zod';
import { outputKinds } from '../formats/writers/formats';
import { goalIds, goals, type GoalId } from '../goals';
import { modelSettings } from '../model/settings';
import { parameter } from '../parameters';
import { call, nothing, outputFile, questionId, type Calls } from './call';
import type { UsableColumn } from '../workflows/attributes';

export { roundName } from '../project/new-round';
export { roundsFingerprint, withRounds } from '../project/rounds';

export const goalSchema = parameter(z.enum(goalIds), {
  title: 'Goal',
  description: 'What the checks are for.',
  options: Object.fromEntries(goalIds.map((id) => [id, goals[id].title])),
});

export interface RecentProject {
  path: string;
  name: string;
  /** Milliseconds since 1970. */
  opened: number;
}

export interface Example {
  id: string;
  title: string;
  description: string;
  credit: string;
  nodes: number;
  edges: number;
  goal: GoalId;
  /** The step that shows the example best. */
  step: 'plan' | 'label' | 'arrivals';
  /** The column of the node table that holds the true classes or values. */
  truth?: string;
}

const name = z.string().trim().min(1).max(200);
const path = z.string().min(1);
const target = z.object({ path, overwrite: z.boolean().default(true) });

export const projectCalls = {
  /**
   * With `copy`, makes a new project from the file, which is neither locked nor changed. `salvage` does so from what
   * can still be read of a damaged file.
   */
  open: call(
    z.object({ path, copy: z.boolean().default(false), salvage: z.boolean().default(false) }),
    'Opening',
  ).returns<{ warnings: string[] }>(),
  /** Whether the file is damaged in a way that `salvage` can do something about. */
  isSalvageable: call(z.object({ path })).returns<boolean>(),
  close: call(nothing).returns(),
  /** Writes the project to a new file, and carries on there. */
  saveAs: call(target, 'Saving').returns(),
  /** Writes the project without its undo history to a new file, and carries on in the present one. */
  saveCopy: call(target, 'Saving').returns(),
  /** Opens the recent project that was made from this file or example before. False if there is none. */
  resume: call(z.union([z.object({ path }), z.object({ example: z.string() })]), 'Opening').returns<boolean>(),
  recent: call(nothing).returns<RecentProject[]>(),
  forgetRecent: call(z.object({ path })).returns(),
  examples: call(nothing).returns<Example[]>(),
  openExample: call(z.object({ id: z.string() }), 'Opening').returns<Example>(),

  rename: call(z.object({ name })).returns(),
  undo: call(nothing).returns(),
  redo: call(nothing).returns(),

  /** Returns the id of the new question, which becomes the active one. */
  addQuestion: call(
    z.object({ name: name.optional(), goal: goalSchema, attributes: modelSettings.shape.attributes }),
  ).returns<string>(),
  /** Asks a question again, as a new one that becomes the active one. Returns its id. */
  addRound: call(z.object({ question: questionId, name: name.optional() })).returns<string>(),
  selectQuestion: call(z.object({ question: z.string() })).returns(),
  removeQuestion: call(z.object({ question: z.string() })).returns(),
  /** Changes what is given. `settings` replaces all the settings. */
  updateQuestion: call(
    z.object({
      question: questionId,
      name: name.optional(),
      goal: goalSchema.optional(),
      settings: modelSettings.optional(),
      positiveClass: z.string().min(1).optional(),
    }),
  ).returns(),

  /** The columns that a question's model could use, and which of them it does. */
  attributes: call(z.object({ question: questionId })).returns<UsableColumn[]>(),
  /** Keeps a column of true answers from the question's model, and from a graph that Sonde made. Returns what to tell. */
  withhold: call(z.object({ question: questionId, column: z.string() }), 'Joining the nodes').returns<string[]>(),

  chunk: call(z.object({ $chunk: z.string() })).returns<unknown>(),
  /** Refuses now, before long work, a file that could not be written after it. */
  checkOutput: call(z.object({ path, kind: z.enum(outputKinds) })).returns(),
  /** Writes what the window made, such as a figure. */
  writeFile: call(z.object({ path: outputFile, content: z.union([z.string(), z.instanceof(Uint8Array)]) })).returns(),
} satisfies Calls;
