import type { Network } from '../graph/network';
import type { Engine } from '../linalg/engine';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import type { ChunkRef } from '../project/chunks';
import type { Question } from '../project/question';

/** What a job is given beside its input. The job may run in the service's own thread, so it changes none of this. */
export interface JobContext<Update = never> {
  /** The open project's network, as it was when the job was asked for. */
  readonly network: Network;
  readonly engine: Engine;
  readonly monitor: Monitor;
  /** A warm model, kept between jobs. The job does not dispose of it. */
  model(question: Pick<Question, 'settings' | 'priorMatrix' | 'plan' | 'label' | 'outcomeColumns'>): Model;
  chunk<Value>(ref: ChunkRef<Value>): Value;
  /** Keeps one value for each key between jobs, while its fingerprint and the network stay the same. */
  memo<Value>(key: string, fingerprint: string, make: () => Value): Value;
  /** Sends a partial result to the service. */
  emit(update: Update): void;
}
