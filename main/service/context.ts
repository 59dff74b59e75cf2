import type * as z from 'zod';
import type { Calls, ReplyOf, UpdateOf } from '../../core/contract/call';
import type { Service } from '../../core/contract/service';
import type { Network } from '../../core/graph/network';
import type { Monitor } from '../../core/monitor';
import type { Files } from './files';
import type { Jobs } from './jobs/lane';
import type { OpenProject, Recipe } from './open-project';
import type { RequestScope, Workspace } from './workspace';

/** What a service function is given beside its request. */
export interface CallContext<Update = never> {
  /** The project that was open when the call was made, or that the call has opened. Throws if there is none. */
  readonly project: OpenProject;
  readonly hasProject: boolean;
  /** Makes a project and opens it in place of the present one. */
  createProject(name: string, network: Network, recipe?: Recipe): Promise<OpenProject>;
  readonly workspace: Workspace;
  readonly scope: RequestScope;
  readonly files: Files;
  /** Calls that run as part of this one. */
  readonly service: Service;
  /** The one warm worker, for what the analyst is waiting on. */
  readonly worker: Jobs;
  /** Other threads, for long work that must not hold up the warm worker. */
  readonly side: Jobs;
  /** For shares of one piece of work. These run at once on the command line too. */
  readonly parallel: Jobs;
  readonly parallelism: number;
  readonly signal: AbortSignal;
  readonly monitor: Monitor;
  /** Sends a partial result to the caller. */
  emit(update: Update): void;
}

export type Functions<Of extends Calls> = {
  [Name in keyof Of]: (
    request: z.output<Of[Name]['request']>,
    context: CallContext<UpdateOf<Of[Name]>>,
  ) => ReplyOf<Of[Name]> | Promise<ReplyOf<Of[Name]>>;
};

export interface Feature {
  calls: Calls;
  functions: Record<string, (request: unknown, context: CallContext<unknown>) => unknown>;
}

export function implement<Of extends Calls>(calls: Of, functions: Functions<Of>): Feature {
  return { calls, functions: functions as Feature['functions'] };
}
