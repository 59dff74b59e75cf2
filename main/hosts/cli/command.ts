import type * as z from 'zod';
import type { OutputKind } from '../../../core/contract';
import type { LocalClient } from '../../service/local-client';
import type { Output } from './output';

export interface OpenedGraph {
  path: string;
  isProject: boolean;
  /** Printed already. */
  warnings: string[];
}

type FlagGroups = Record<string, z.ZodObject>;

export interface CommandContext<Groups extends FlagGroups = FlagGroups> extends LocalClient {
  /** Only what was typed, so that a project's own settings hold unless they are overridden. */
  flags: { [Group in keyof Groups]: z.input<Groups[Group]> };
  /** The arguments after GRAPH. */
  args: string[];
  /** Absent only under `graphOptional`, or for a command that takes no graph. */
  graph: OpenedGraph;
  output: Output;
}

export interface CommandDefinition<Groups extends FlagGroups = FlagGroups> {
  /**
   * Takes a graph file or a project as the first argument, and opens it before `run`. With `read` it is held in memory
   * and nothing is saved; with `write`, a project is locked and its edits are saved.
   */
  graph?: 'read' | 'write';
  graphOptional?: boolean;
  /** Further arguments, as `{ '<name>': 'description' }`, with square brackets if optional. */
  arguments?: Record<string, string>;
  flags?: Groups;
  /** What --out gets, if not a table. A name that does not suit it is refused before `run`. */
  writes?: OutputKind | ((out: string) => OutputKind);
  run(context: CommandContext<Groups>): Promise<void>;
}

export function defineCommand<Groups extends FlagGroups>(
  definition: CommandDefinition<Groups>,
): CommandDefinition<Groups> {
  return definition;
}
