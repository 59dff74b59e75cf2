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
import { pooledFloats, pooledLess, withScratch } from './pool';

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
  const { centred, filter } = withFilter(episodes, settings, monitor);
  return centred.map((own, episode) => {
    const posed = pose(own, filter, settings);
    const listener = onTrace && ((point: number) => onTrace(point, episode));
    return { ...posed, attachment: learn(posed.problem, posed.seen, settings, monitor, listener) };
  });
}

/** Only what each model predicts, by the dual solver. */
export function trainConstants(episodes: readonly Episode[], settings: AttachmentSettings, monitor: Monitor): number[] {
  const { centred, filter } = withFilter(episodes, settings, monitor);
  return centred.map((own) => withScratch(() => dualConstant(pose(own, filter, settings), monitor)));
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
  const { outputs, y } = filterInputs(episodes.map((episode) => centreOn(episode, settings)));
  const folds = concatenate(episodes.map(({ values }) => values.map((_, t) => t % FOLDS)));
  const filters = Array.from({ length: FOLDS }, (_, fold) => {
    const kept = range(0, y.length).filter((row) => folds[row] !== fold);
    return (
      typedFilter(settings) ??
      fitRidge(
        outputs.map((column) => pick(column, kept)),
        pick(y, kept),
      ).theta
    );
  });
  return concatenate(
    episodes.map((episode, k) => {
      monitor.progress('Validating attachment', k / episodes.length);
      const shortfall = settings.solver === 'dual' ? 0 : constantOf(models[k]) - dualConstant(models[k], monitor);
      const constants = filters.map((filter, fold) =>
        withScratch(() =>
          dualConstant(pose(centreOn(withoutFold(episode, fold), settings), filter, settings), monitor),
        ),
      );
      return episode.values.map((_, t) => constants[t % FOLDS] + shortfall);
    }),
  );
}

interface Centred extends Pick<Unconditioned, 'centre' | 'basis'> {
  readonly links: SparseRows;
  readonly y: Float64Array;
}

function centreOn({ adjacency, x, links, values, others }: Episode, settings: AttachmentSettings): Centred {
  const centre = settings.centre === 'zero' ? 0 : (others.sum + sum(values)) / (others.count + values.length);
  const basis = shifts(adjacency, pooledLess(x, centre), tapCount(settings));
  return { centre, basis, links, y: pooledLess(values, centre) };
}

/** aᵀB for every arrival, and its centred value. */
function filterInputs(centred: readonly Centred[]): { outputs: Columns; y: Float64Array } {
  const outputs = centred[0].basis.map((_, tap) =>
    concatenate(centred.map(({ links, basis }) => multiply(links, basis[tap], pooledFloats(rowCount(links))))),
  );
  return { outputs, y: concatenate(centred.map(({ y }) => y)) };
}

function withFilter(
  episodes: readonly Episode[],
  settings: AttachmentSettings,
  monitor: Monitor,
): { centred: Centred[]; filter: readonly number[] } {
  const centred = episodes.map((episode) => centreOn(episode, settings));
  monitor.checkpoint();
  const { outputs, y } = filterInputs(centred);
  return { centred, filter: typedFilter(settings) ?? fitRidge(outputs, y).theta };
}

type Posed = Omit<Unconditioned, 'attachment'>;

function pose({ centre, basis, links, y }: Centred, filter: readonly number[], settings: AttachmentSettings): Posed {
  const seen = summarize(links, y, basis[0].length);
  return { centre, basis, filter, seen, problem: problems[settings.cost](combine(basis, filter), seen, settings) };
}

function dualConstant({ centre, problem }: Posed, monitor: Monitor): number {
  monitor.checkpoint();
  return centre + expectedOutput(problem.z, solveDual(problem, undefined, SLACK * Math.sqrt(problem.variance)));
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
