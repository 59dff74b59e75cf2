import { SondeError } from '../errors';
import type { ChunkRef } from '../project/chunks';
import { applyPatches } from '../project/patches';
import type { JobStatus, ProjectState, ServiceEvents, ServiceFunctions } from '../contract/protocol';
import type { CallOptions, Service } from '../contract/service';
import { unwrap, type Result } from '../result';
import { byFeature } from './by-feature';

export interface ClientListeners {
  /** The read-only copy of the project. Parts that a change left alone keep their identity. */
  onProject?(project: ProjectState | undefined, elsewhere?: boolean): void;
  onJobs?(jobs: JobStatus[]): void;
  /** The ids of this client's calls that have no reply yet, oldest first. */
  onCalls?(calls: string[]): void;
}

export interface Client {
  readonly service: Service;
  /** Fetches a large value that the document refers to. */
  chunk<Value>(ref: ChunkRef<Value>): Promise<Value>;
  /** Takes up a job from the list of running ones as if it had been called here. */
  follow<Update>(job: string, options?: CallOptions<Update>): Promise<unknown>;
  /** Cancels a job from that list. */
  cancel(job: string): void;
}

/** The calling side of the contract. `connect` hands the event handlers to a transport and returns its functions. */
export function createClient(
  connect: (events: ServiceEvents) => ServiceFunctions,
  newJobId: () => string,
  { onProject, onJobs, onCalls }: ClientListeners = {},
): Client {
  const running = new Map<string, CallOptions>();
  let project: ProjectState | undefined;

  const remote = connect({
    opened(state, elsewhere) {
      project = state;
      onProject?.(project, elsewhere);
    },
    changed(status, patches) {
      if (!project || !onProject) return;
      project = { ...status, document: applyPatches(project.document, patches) };
      onProject(project);
    },
    working(jobs) {
      for (const { id, stage, fraction = 0 } of jobs) if (stage) running.get(id)?.onProgress?.(stage, fraction);
      onJobs?.(jobs);
    },
    updated: (job, update) => running.get(job)?.onUpdate?.(update),
  });

  async function attend(job: string, start: () => Promise<Result>, options: CallOptions = {}): Promise<unknown> {
    if (options.signal?.aborted) throw new SondeError('cancelled', 'Cancelled.');
    const cancel = (): void => remote.cancel(job);
    running.set(job, options);
    onCalls?.([...running.keys()]);
    options.signal?.addEventListener('abort', cancel);
    try {
      return unwrap(await start());
    } finally {
      running.delete(job);
      onCalls?.([...running.keys()]);
      options.signal?.removeEventListener('abort', cancel);
    }
  }

  const service = byFeature<Service, CallOptions>((name, request, options) => {
    const job = newJobId();
    return attend(job, () => remote.call(job, name, request), options);
  });

  return {
    service,
    follow: (job, options) => attend(job, () => remote.follow(job), options as CallOptions),
    chunk: <Value>(ref: ChunkRef<Value>) => service.project.chunk({ $chunk: ref.$chunk }) as Promise<Value>,
    cancel: (job) => remote.cancel(job),
  };
}
