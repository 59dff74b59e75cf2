import type * as z from 'zod';
import type { arrivalsCalls } from './arrivals';
import type { Call, ReplyOf, UpdateOf } from './call';
import type { conclusionCalls } from './conclusions';
import type { dataCalls } from './data';
import type { evaluateCalls } from './evaluate';
import type { labelCalls } from './label';
import type { planCalls } from './plan';
import type { projectCalls } from './project';
import type { reportCalls } from './report';
import type { viewCalls } from './view';

export interface Contract {
  project: typeof projectCalls;
  data: typeof dataCalls;
  view: typeof viewCalls;
  plan: typeof planCalls;
  label: typeof labelCalls;
  conclusions: typeof conclusionCalls;
  evaluate: typeof evaluateCalls;
  arrivals: typeof arrivalsCalls;
  report: typeof reportCalls;
}

/** The part of an `AbortSignal` that a call needs. */
export interface CancelSignal {
  readonly aborted: boolean;
  addEventListener(type: 'abort', listener: () => void): void;
  removeEventListener(type: 'abort', listener: () => void): void;
}

export interface CallOptions<Update = unknown> {
  signal?: CancelSignal;
  onProgress?: (stage: string, fraction: number) => void;
  onUpdate?: (update: Update) => void;
}

type Caller<Of> = Of extends Call
  ? (request: z.input<Of['request']>, options?: CallOptions<UpdateOf<Of>>) => Promise<ReplyOf<Of>>
  : never;

/** `await service.plan.select(request)`, the same in the window, in a command and in a test. Throws a `SondeError`. */
export type Service = {
  readonly [Feature in keyof Contract]: { readonly [Name in keyof Contract[Feature]]: Caller<Contract[Feature][Name]> };
};
