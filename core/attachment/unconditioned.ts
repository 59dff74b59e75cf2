import { multiply, rowCount, type SparseRows, type SparseVector } from '../linalg/sparse';
import { sum } from '../linalg/vectors';
import { unmonitored, type Monitor } from '../monitor';
import { concatenate, largestPositions, pick, range } from './arrays';
import { solveDual } from './dual-solver';
import { combine, shifts, tapCount, typedFilter, withNewRow, type Columns } from './filter';
import { learn, type Learned } from './learning';
import { expectedOutput, outputVariance, problems, type Problem } from './problem';
import type { Link } from './kernel-attachment';
import { fitRidge } from './ridge';
import { selectRows } from './rows';
import type { AttachmentSettings } from './settings';
import { absorb, summarize, withNewNodes, type ArrivalStatistics } from './statistics';
import { pooledFloats, pooledLess } from './pool';

const FOLDS = 5;
/** A prediction that is only scored is solved to this share of the values' standard deviation. */
const SLACK = 1e-3;

/** One graph and the arrivals that joined it, with weights scaled as the settings ask. Each user of ratings has one. */
export interface Episode {
  readonly adjacency: SparseRows;
  readonly x: Float64Array;
  readonly links: SparseRows;
  readonly values: Float64Array;
  /** The sum and number of all known values but those of the arrivals, for the centre. */
  readonly others: { readonly sum: number; readonly count: number };
}

/** Attachment when nothing is known about the newcomer. */
export interface Unconditioned {
  readonly centre: number;
  readonly basis: Columns;
  readonly filter: readonly number[];
  readonly seen: ArrivalStatistics;
  readonly problem: Problem;
  readonly attachment: Learned;
}

/** ŷ = c + (w∘p)ᵀz */
export function constantOf({ centre, problem, attachment }: Unconditioned): number {
  return centre + expectedOutput(problem.z, attachment);
}

export function spreadOf({ problem, attachment }: Unconditioned): number {
  return outputVariance(problem.z, attachment);
}

export function likeliestOf({ attachment: { p, w } }: Unconditioned, count: number): Link[] {
  return largestPositions(p, count).map((node) => ({ node, probability: p[node], weight: w[node] }));
}

/** One model for each episode, all with one filter. `onTrace` hears the points of each one's trace. */
export function trainUnconditioned(
  episodes: readonly Episode[],
  settings: AttachmentSettings,
  monitor: Monitor,
  onTrace?: (point: number, episode: number) => void,
): Unconditioned[] {
  return mapPosed(episodes, settings, monitor, (posed, episode) => {
    const attachment = learn(
      posed.problem,
      posed.seen,
      settings,
      monitor,
      onTrace && ((point) => onTrace(point, episode)),
    );
    return { ...posed, attachment };
  });
}

/** Only what each model predicts, by the dual solver. */
export function trainConstants(episodes: readonly Episode[], settings: AttachmentSettings, monitor: Monitor): number[] {
  return mapPosed(episodes, settings, monitor, dualConstant);
}

type Posed = Omit<Unconditioned, 'attachment'>;

function dualConstant({ centre, problem }: Posed): number {
  return centre + expectedOutput(problem.z, solveDual(problem, undefined, SLACK * Math.sqrt(problem.variance)));
}

/** Fits the filter, and poses each episode's problem in turn. */
function mapPosed<Result>(
  episodes: readonly Episode[],
  settings: AttachmentSettings,
  monitor: Monitor,
  solve: (posed: Posed, episode: number) => Result,
): Result[] {
  const taps = tapCount(settings);
  const centred = episodes.map(({ adjacency, x, links, values, others }) => {
    monitor.checkpoint();
    const centre = settings.centre === 'zero' ? 0 : (others.sum + sum(values)) / (others.count + values.length);
    return { centre, basis: shifts(adjacency, pooledLess(x, centre), taps), links, y: pooledLess(values, centre) };
  });
  const outputs = (tap: number): Float64Array =>
    concatenate(centred.map(({ links, basis }) => multiply(links, basis[tap], pooledFloats(rowCount(links)))));
  const filter =
    typedFilter(settings) ?? fitRidge([...range(0, taps)].map(outputs), concatenate(centred.map(({ y }) => y))).theta;

  return centred.map(({ centre, basis, links, y }, episode) => {
    const seen = summarize(links, y, basis[0].length);
    const problem = problems[settings.cost](combine(basis, filter), seen, settings);
    monitor.checkpoint();
    return solve({ centre, basis, filter, seen, problem }, episode);
  });
}

/**
 * Each arrival's prediction by a model trained without its fold, the episodes one after another. The folds are solved
 * by the dual solver. What another solver's `models` differ from its answer on all arrivals is added to theirs.
 */
export function crossValidate(
  episodes: readonly Episode[],
  models: readonly Unconditioned[],
  settings: AttachmentSettings,
  monitor: Monitor,
): Float64Array {
  const shortfalls = models.map((model) => (settings.solver === 'dual' ? 0 : constantOf(model) - dualConstant(model)));
  const heldOut = episodes.map(({ values }) => pooledFloats(values.length));
  for (let fold = 0; fold < FOLDS; fold++) {
    monitor.progress('Validating attachment', fold / FOLDS);
    const reduced = episodes.map((episode) => withoutFold(episode, fold));
    trainConstants(reduced, settings, monitor).forEach((constant, episode) => {
      for (let t = fold; t < heldOut[episode].length; t += FOLDS) heldOut[episode][t] = constant + shortfalls[episode];
    });
  }
  return concatenate(heldOut);
}

function withoutFold({ adjacency, x, links, values, others }: Episode, fold: number): Episode {
  const kept: number[] = [];
  for (let t = 0; t < values.length; t++) if (t % FOLDS !== fold) kept.push(t);
  return { adjacency, x, links: selectRows(links, kept), values: pick(values, kept), others };
}

export interface Arrival {
  readonly links: SparseVector;
  readonly value: number;
  /** A value that is only predicted teaches nothing. */
  readonly measured: boolean;
  /** Whether later arrivals may link to this one. */
  readonly joins: boolean;
}

/** The model after more arrivals, solved again from the updated statistics. c, h and the μ stay. */
export function afterArrivals(
  model: Unconditioned,
  arrivals: readonly Arrival[],
  settings: AttachmentSettings,
): Unconditioned {
  const centred = arrivals.map((arrival) => ({ ...arrival, value: arrival.value - model.centre }));
  const [examples, joining] = [centred.filter(({ measured }) => measured), centred.filter(({ joins }) => joins)];
  const seen = withNewNodes(absorb(model.seen, examples, settings.memory), joining.length);
  const basis = joining.reduce((grown, { links, value }) => withNewRow(grown, links, value), model.basis);
  const problem = problems[settings.cost](combine(basis, model.filter), seen, model.problem);
  return { ...model, basis, seen, problem, attachment: learn(problem, seen, settings, unmonitored) };
}
