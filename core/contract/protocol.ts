import type { ProjectDocument } from '../project/document';
import type { Patch } from '../project/patches';
import type { Result } from '../result';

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
  /** The question that the request named. */
  question?: string;
  stage?: string;
  fraction?: number;
  /** Only for work that takes over a minute. */
  secondsLeft?: number;
}

/** What a host carries to the service. */
export interface ServiceFunctions {
  call(job: string, name: string, request: unknown): Promise<Result>;
  /** Joins a job from the list of running ones: its updates, from the first, and its result, unless it has ended. */
  follow(job: string): Promise<Result>;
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
