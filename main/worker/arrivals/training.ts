import type { TrainingData } from '../../../core/attachment/data';
import { guessColumns, type ColumnGuess } from '../../../core/attachment/graph/columns';
import { withArrivals } from '../../../core/attachment/graph/training-set';
import { attachmentByNode, train as trainModel } from '../../../core/attachment/model';
import { itemNetwork } from '../../../core/attachment/ratings/item-network';
import { withItems } from '../../../core/attachment/ratings/table';
import type {
  Admission,
  AttachmentSettings,
  Convergence,
  NodeAttachment,
  TrainingReport,
  TrainingSource,
} from '../../../core/contract/arrivals';
import { evaluateTraining } from '../../../core/workflows/arrivals/backtest/evaluate';
import {
  arrivalsSet,
  nodeTableSet,
  ratingsSet,
  type IdentifiedFile,
  type TrainingSet,
} from '../../../core/workflows/arrivals/files/sources';
import type { Network } from '../../../core/graph/network';
import type { JobContext } from '../context';
import { identify, readInput } from '../read-input';
import type { ModelInput } from './warm-forecaster';

const UPDATE_EVERY_MS = 200;
/** A whole trace at every update would keep the window too busy to take a click on Cancel. */
const UPDATE_POINTS = 300;

export interface Trained extends TrainingReport {
  data: TrainingData;
  attachment: NodeAttachment;
  /** For ratings that are to make a project. */
  network?: Network;
  /** After a refit, the arrivals that are still admitted on a prediction. */
  admitted?: Admission[];
}

export function guess({ value }: { value?: string }, { network }: JobContext): ColumnGuess {
  return guessColumns(network, value);
}

export async function train(
  { source, settings, withNetwork }: { source: TrainingSource; settings: AttachmentSettings; withNetwork: boolean },
  context: JobContext<Convergence>,
): Promise<Trained> {
  const set = await read(source, settings, context);
  const trained = trainOn(set, settings, context);
  return withNetwork && set.data.kind === 'ratings'
    ? { ...trained, network: itemNetwork(set.data, context.monitor) }
    : trained;
}

export function refit(model: ModelInput, context: JobContext<Convergence>): Trained {
  const trained = trainOn(grownSet(model, context), model.settings, context);
  if (trained.data.kind === 'ratings') return trained;
  const known = new Set(trained.data.ids);
  const admitted: Admission[] = [];
  for (const admission of model.admitted.filter(({ id, value }) => value === undefined && !known.has(id))) {
    admitted.push({ ...admission, links: admission.links.filter(({ id }) => known.has(id)) });
    known.add(admission.id);
  }
  return { ...trained, admitted };
}

function grownSet(model: ModelInput, context: JobContext<Convergence>): TrainingSet {
  const { source, settings, admitted } = model;
  if (source.kind === 'nodes') {
    const columns = {
      value: source.value,
      time: source.time ?? '',
      attributes: source.attributes.map(({ name }) => name),
    };
    return nodeTableSet(context.network, columns, settings.split);
  }
  const old = context.chunk(model.data);
  const data = old.kind === 'graph' ? withArrivals(old, admitted) : withItems(old, admitted);
  return { data, source };
}

async function read(
  source: TrainingSource,
  { split }: AttachmentSettings,
  context: JobContext<Convergence>,
): Promise<TrainingSet> {
  if (source.ratings) {
    const files = {
      ratings: await readIdentified(source.ratings),
      items: source.items ? await readIdentified(source.items) : undefined,
    };
    return ratingsSet(files, source, context.monitor, source.table);
  }
  if (source.arrivals) return arrivalsSet(context.network, await readIdentified(source.arrivals), source, source.table);
  return nodeTableSet(context.network, source, split);
}

function trainOn(set: TrainingSet, settings: AttachmentSettings, { monitor, emit }: JobContext<Convergence>): Trained {
  const traced = settings.solver === 'dual' ? 'bound' : 'cost';
  function show(trace: readonly number[]): void {
    const stride = Math.ceil(trace.length / UPDATE_POINTS);
    emit({ trace: trace.filter((_, step) => step % stride === 0), traced, stride });
  }
  let due = 0;
  const training = trainModel(set.data, settings, monitor, (trace) => {
    if (performance.now() < due) return;
    show(trace());
    due = performance.now() + UPDATE_EVERY_MS;
  });
  show(training.fit.trace);
  return {
    ...set,
    fit: training.fit,
    evaluation: evaluateTraining(training, monitor),
    attachment: attachmentByNode(training),
  };
}

async function readIdentified(path: string): Promise<IdentifiedFile> {
  const file = await readInput(path);
  return { ...file, identity: identify(file) };
}
