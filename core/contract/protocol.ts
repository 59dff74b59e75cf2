import { SondeError, type ErrorCode } from '../errors';
import type { ProjectDocument } from '../project/document';
import type { Patch } from '../project/patches';

/** An error as plain data, fit to cross threads and transports. Without a code it is a bug. */
export interface Failure {
  code?: ErrorCode;
  message: string;
  stack?: string;
}

export type Outcome<Value = unknown> = { ok: true; value: Value } | { ok: false; failure: Failure };

export async function outcomeOf<Value>(work: () => Value | Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    if (error instanceof SondeError) return { ok: false, failure: { code: error.code, message: error.message } };
    const { message, stack } = error instanceof Error ? error : new Error(String(error));
    if (message === 'Array buffer allocation failed') {
      return {
        ok: false,
        failure: {
          code: 'too-large',
          message: 'There is not enough free memory for this. Close other programs, or try a smaller job.',
        },
      };
    }
    return { ok: false, failure: { message, stack } };
  }
}

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if (outcome.ok) return outcome.value;
  const { code, message, stack } = outcome.failure;
  throw code ? new SondeError(code, message) : Object.assign(new Error(message), { stack });
}

export interface ProjectStatus {
  /** The same for as long as one project stays open. */
  session: string;
  /** Counts the changes since the project was opened. */
  revision: number;
  /** Where every edit is saved. Absent for a project held only in memory. */
  path?: string;
  /** The labels of the steps that undo and redo would take, where there are any. */
  undo?: string;
  redo?: string;
}

export interface ProjectState extends ProjectStatus {
  document: ProjectDocument;
}

export interface JobStatus {
  id: string;
  /** The call, such as `plan.select`. */
  name: string;
  title: string;
  stage?: string;
  fraction?: number;
}

/** What a host carries to the service. */
export interface ServiceFunctions {
  call(job: string, name: string, request: unknown): Promise<Outcome>;
  cancel(job: string): void;
}

/** What a host carries back. The change that a call makes arrives before the call's reply. */
export interface ServiceEvents {
  /** Sent on connecting, and whenever a project is opened or closed, which may be `elsewhere`: in another window. */
  opened(project: ProjectState | undefined, elsewhere?: boolean): void;
  changed(status: ProjectStatus, patches: readonly Patch[]): void;
  /** All titled work that is running, whichever window started it. */
  working(jobs: JobStatus[]): void;
  updated(job: string, update: unknown): void;
}

export const serviceEventNames = ['opened', 'changed', 'working', 'updated'] satisfies (keyof ServiceEvents)[];
