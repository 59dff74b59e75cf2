import type { JobStatus, ProjectState, ServiceEvents, ServiceFunctions } from '../../core/contract/protocol';
import { attempt, type Result } from '../../core/result';
import { dispatch, type Surroundings } from './dispatch';
import { Files, type FileUse } from './files';
import { createLanes, type Threading } from './jobs/lanes';
import type { OpenProject } from './open-project';
import { Workspace, type RequestScope, type NewProject } from './workspace';

export interface ServiceOptions {
  /** The folder for new projects and the list of recent ones. Without it, new projects are held only in memory. */
  home?: string;
  /** `chosen` refuses every path that the host has not passed to `allow`. */
  paths: 'any' | 'chosen';
  threading: Threading;
}

export interface Connection extends ServiceFunctions {
  disconnect(): void;
}

interface RunningJob {
  readonly cancellation: AbortController;
  readonly done: Promise<Result>;
  /** The updates so far, for a window that comes to follow the job. */
  readonly updates: unknown[];
  readonly followers: Set<ServiceEvents>;
}

/** Holds the project and is its only writer. Hosts carry its calls and events, and decide nothing. */
export class SondeService {
  private readonly clients = new Set<ServiceEvents>();
  private readonly running = new Map<string, RunningJob>();
  private readonly shown = new Map<string, JobStatus>();
  private readonly callers = new WeakMap<RequestScope, ServiceEvents>();
  private readonly surroundings: Surroundings;

  constructor({ home, paths, threading }: ServiceOptions) {
    const workspace = new Workspace(home, {
      opened: (project, by) => {
        void this.releaseLanes();
        this.clients.forEach((client) => client.opened(project, by && this.callers.get(by) !== client));
      },
      changed: (status, patches) => this.clients.forEach((client) => client.changed(status, patches)),
    });
    this.surroundings = { workspace, files: new Files(paths, workspace), lanes: createLanes(threading) };
  }

  get project(): ProjectState | undefined {
    return this.surroundings.workspace.project?.state;
  }

  /** A job outlives the connection that started it, so reloading the window interrupts nothing. */
  connect(client: ServiceEvents): Connection {
    this.clients.add(client);
    client.opened(this.project);
    client.working([...this.shown.values()]);
    return {
      call: (job, name, request) => this.call(client, job, name, request),
      follow: (job) => this.follow(client, job),
      cancel: (job) => this.running.get(job)?.cancellation.abort(),
      disconnect: () => this.clients.delete(client),
    };
  }

  /** Records that the analyst chose this path, in a dialog or on the command line. */
  allow(path: string, use: FileUse): void {
    this.surroundings.files.allow(path, use);
  }

  /** Starts a project from a network that is at hand and not in a file. */
  createProject(project: NewProject): Promise<OpenProject> {
    const { workspace } = this.surroundings;
    return workspace.attend((scope) => workspace.create(scope, project));
  }

  async close(): Promise<void> {
    const jobs = [...this.running.values()];
    for (const { cancellation } of jobs) cancellation.abort();
    await Promise.all(jobs.map(({ done }) => done));
    await this.surroundings.workspace.close();
    await this.releaseLanes();
  }

  private async call(client: ServiceEvents, id: string, name: string, request: unknown): Promise<Result> {
    const [updates, followers] = [[] as unknown[], new Set([client])];
    const done = this.surroundings.workspace.attend((scope) => {
      this.callers.set(scope, client);
      const result = attempt(() =>
        dispatch(
          this.surroundings,
          scope,
          { name, request },
          {
            onStart: ({ title }, question) => title && this.show({ id, name, title, question }),
            onProgress: (stage, fraction, secondsLeft) => {
              const status = this.shown.get(id);
              if (status) this.show({ ...status, stage, fraction, secondsLeft });
            },
            onUpdate: (update) => {
              if (this.shown.has(id)) updates.push(update);
              for (const follower of followers) if (this.clients.has(follower)) follower.updated(id, update);
            },
          },
        ),
      );
      this.running.set(id, { cancellation: scope.cancellation, done: result, updates, followers });
      return result;
    });
    const result = await done;
    this.running.delete(id);
    if (this.shown.delete(id)) this.announceJobs();
    return result;
  }

  private async follow(client: ServiceEvents, id: string): Promise<Result> {
    const job = this.running.get(id);
    if (!job) return { ok: true, value: undefined };
    for (const update of job.updates) client.updated(id, update);
    job.followers.add(client);
    return job.done;
  }

  private show(status: JobStatus): void {
    this.shown.set(status.id, status);
    this.announceJobs();
  }

  private announceJobs(): void {
    this.clients.forEach((client) => client.working([...this.shown.values()]));
  }

  private async releaseLanes(): Promise<void> {
    await Promise.all(Object.values(this.surroundings.lanes).map((lane) => lane.release()));
  }
}
