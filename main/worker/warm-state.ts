import { SondeError } from '../../core/errors';
import type { Network } from '../../core/graph/network';
import type { Engine } from '../../core/linalg/engine';
import type { SymmetricMatrix } from '../../core/linalg/sparse';
import { createModel, type Model } from '../../core/model/model';
import type { ModelSettings } from '../../core/model/settings';
import type { Monitor } from '../../core/monitor';
import type { ChunkRef } from '../../core/project/chunks';
import { fingerprint } from '../../core/project/fingerprint';
import type { JobContext } from './context';
import { jobModules } from './jobs';
import { startEngine } from './kernel-engine';
import { Memo } from './memo';
import type { JobRequest } from './messages';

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
  /** Least recently used first. */
  private readonly models = new Map<string, Model>();

  async run({ name, input, network }: JobRequest, link: JobLink): Promise<unknown> {
    if (network?.$chunk !== this.networkId) this.clear();
    this.networkId = network?.$chunk;
    const [feature, job] = name.split('.') as [keyof typeof jobModules, string];
    const jobs = (await jobModules[feature]()) as unknown as Record<string, Job>;
    try {
      link.monitor.checkpoint();
      return await jobs[job](input, this.contextFor(network, link));
    } finally {
      // Only between jobs, since a job may hold any model that it has asked for.
      this.keepModels(KEPT_MODELS);
    }
  }

  clear(): void {
    this.memo.clear();
    this.keepModels(0);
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
      model: ({ settings, priorMatrix }) => this.modelFor(context, settings, priorMatrix),
      memo: (key, inputs, make) => this.memo.get(key, inputs, make),
    };
    return context;
  }

  private modelFor(context: JobContext, settings: ModelSettings, priorMatrix?: ChunkRef<SymmetricMatrix>): Model {
    const key = fingerprint(settings, priorMatrix);
    const model =
      this.models.get(key) ??
      createModel(context.engine, context.network.graph, settings, priorMatrix && context.chunk(priorMatrix));
    this.models.delete(key);
    this.models.set(key, model);
    return model;
  }

  private keepModels(count: number): void {
    // What jobs have remembered may rest on a model that is about to go.
    if (this.models.size > count) this.memo.clear();
    for (const [key, model] of this.models) {
      if (this.models.size <= count) return;
      model[Symbol.dispose]();
      this.models.delete(key);
    }
  }
}
