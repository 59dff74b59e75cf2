import { LRUCache } from 'lru-cache';
import { SondeError } from '../../core/errors';
import type { Network } from '../../core/graph/network';
import type { Engine } from '../../core/linalg/engine';
import { createModel, type Model } from '../../core/model/model';
import type { Monitor } from '../../core/monitor';
import type { ChunkRef } from '../../core/project/chunks';
import { fingerprint } from '../../core/project/fingerprint';
import type { JobContext } from './context';
import { jobModules } from './jobs';
import { startEngine } from './kernel-engine';
import { Memo } from './memo';
import type { JobRequest } from './messages';
import { covariatesOf } from '../../core/model/covariates';
import { modelSettingsOf } from '../../core/workflows/attributes';

/** Enough to go back and forth between planning and estimating, or between two questions, without factoring again. */
const KEPT_MODELS = 2;

export interface JobLink {
  readonly monitor: Monitor;
  chunk<Value>(ref: ChunkRef<Value>): Value;
  emit(update: unknown): void;
}

type Job = (input: unknown, context: JobContext<unknown>) => unknown;

let engine: Engine | undefined;

/** Runs jobs, one at a time, and keeps what the next one is likely to need. */
export class WarmState {
  private networkId?: string;
  private readonly memo = new Memo();
  private readonly models = new LRUCache<string, Model>({
    max: KEPT_MODELS,
    dispose: (model) => {
      // What jobs have remembered may rest on it.
      this.memo.clear();
      model[Symbol.dispose]();
    },
  });

  async run({ name, input, network }: JobRequest, link: JobLink): Promise<unknown> {
    if (network?.$chunk !== this.networkId) this.clear();
    this.networkId = network?.$chunk;
    const [feature, job] = name.split('.') as [keyof typeof jobModules, string];
    const jobs = (await jobModules[feature]()) as unknown as Record<string, Job>;
    link.monitor.checkpoint();
    return jobs[job](input, this.contextFor(network, link));
  }

  clear(): void {
    this.memo.clear();
    this.models.clear();
  }

  private contextFor(network: ChunkRef<Network> | undefined, link: JobLink): JobContext<unknown> {
    const context: JobContext<unknown> = {
      ...link,
      get network() {
        if (!network) throw new SondeError('invalid-input', 'No project is open. Open a graph or a project first.');
        return link.chunk(network);
      },
      get engine() {
        return (engine ??= startEngine());
      },
      model: (question) => this.modelFor(context, question),
      memo: (key, inputs, make) => this.memo.get(key, inputs, make),
    };
    return context;
  }

  private modelFor(context: JobContext, question: Parameters<JobContext['model']>[0]): Model {
    const { network, engine } = context;
    const { priorMatrix } = question;
    const settings = modelSettingsOf(question, network);
    const key = fingerprint(settings, priorMatrix);
    if (!this.models.has(key)) {
      const prior = priorMatrix && context.chunk(priorMatrix);
      this.models.set(
        key,
        createModel(engine, network.graph, settings, prior, covariatesOf(network, settings.attributes)),
      );
    }
    return this.models.get(key)!;
  }
}
