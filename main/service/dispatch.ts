import { byFeature } from '../../core/client/by-feature';
import type { Call } from '../../core/contract/call';
import { describeIssue } from '../../core/parameter-issues';
import type { CallOptions, Service } from '../../core/contract/service';
import { SondeError } from '../../core/errors';
import { createMonitor } from '../worker/monitor';
import type { CallContext, Feature } from './context';
import { features } from './features';
import type { Files } from './files';
import type { JobOptions, Jobs, Lane } from './jobs/lane';
import { parallelism, type Lanes } from './jobs/lanes';
import type { RequestScope, Workspace } from './workspace';

export interface Surroundings {
  workspace: Workspace;
  files: Files;
  lanes: Lanes;
}

export interface Listeners {
  onStart?(call: Call, question?: string): void;
  onProgress(stage: string, fraction: number, secondsLeft?: number): void;
  onUpdate(update: unknown): void;
}

export async function dispatch(
  surroundings: Surroundings,
  scope: RequestScope,
  { name, request }: { name: string; request: unknown },
  listeners: Listeners,
): Promise<unknown> {
  const { call, run } = await findFunction(name);
  const parsed = call.request.safeParse(request);
  if (!parsed.success) throw new SondeError('invalid-input', describeIssue(call.request, parsed.error));
  const question = (parsed.data as { question?: string } | undefined)?.question;
  listeners.onStart?.(call, question);
  const context = createContext(surroundings, scope, listeners, question);
  if (call.title) context.monitor.checkpoint();
  return run(parsed.data, context);
}

async function findFunction(name: string): Promise<{ call: Call; run: Feature['functions'][string] }> {
  const [feature, member] = name.split('.') as [keyof typeof features, string];
  const found = Object.hasOwn(features, feature) ? (await features[feature]()).default : undefined;
  if (!found || !Object.hasOwn(found.calls, member)) throw new SondeError('invalid-input', `There is no call ${name}.`);
  return { call: found.calls[member], run: found.functions[member].bind(found.functions) };
}

function createContext(
  surroundings: Surroundings,
  scope: RequestScope,
  listeners: Listeners,
  question?: string,
): CallContext<unknown> {
  const { workspace, files, lanes } = surroundings;
  const { signal } = scope.cancellation;

  const jobsOn = (lane: Lane): Jobs =>
    byFeature<Jobs, JobOptions>((name, input, options = {}) => {
      const { project } = scope;
      // These jobs make the next version of the saved network, which must not take in one question's columns.
      const network = /^(data|arrivals)\./.test(name) ? project?.document.network : project?.networkFor(question);
      return lane.run({
        request: { name, input, network },
        chunk: (ref) => context.project.readChunk(ref),
        // A signal of its own, since Node warns of a leak when many jobs listen to one.
        signal: AbortSignal.any(options.signal ? [signal, options.signal] : [signal]),
        onProgress: options.onProgress ?? listeners.onProgress,
        onUpdate: options.onUpdate ?? (() => {}),
      });
    });

  const context: CallContext<unknown> = {
    get project() {
      if (scope.project) return scope.project;
      throw new SondeError('invalid-input', 'No project is open. Open a graph or a project first.');
    },
    get hasProject() {
      return scope.project !== undefined;
    },
    createProject: (name, network, recipe) => workspace.create(scope, { name, network, recipe }),
    workspace,
    scope,
    files,
    service: byFeature<Service, CallOptions>((name, request, { onProgress, onUpdate } = {}) =>
      dispatch(
        surroundings,
        scope,
        { name, request },
        { onProgress: onProgress ?? listeners.onProgress, onUpdate: onUpdate ?? (() => {}) },
      ),
    ),
    worker: jobsOn(lanes.worker),
    side: jobsOn(lanes.side),
    parallel: jobsOn(lanes.parallel),
    parallelism,
    signal,
    monitor: createMonitor(() => signal.aborted, listeners.onProgress),
    emit: listeners.onUpdate,
  };
  return context;
}
