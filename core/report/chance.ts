import { hasCode } from '../errors';
import { resolveMethod, type Method } from '../goals/plan';
import { underViews } from '../goals/values/prior';
import type { Graph } from '../graph/graph';
import { rowCount } from '../linalg/sparse';
import { clip } from '../linalg/statistics';
import { dot, sum } from '../linalg/vectors';
import type { Model } from '../model/model';
import type { Monitor } from '../monitor';
import { createRandom, randomIndex, type Random } from '../random';
import { ownErrors } from '../sampling/design/own-errors';
import { Limits } from '../sampling/limits';
import { posteriorOf, type PlanRequest, type Problem } from '../sampling/problem';

/** What random picks leave of tr WΣ, under the limits of the plan. */
export interface ErrorByChance {
  readonly kind: 'error';
  /** One for each draw. */
  readonly objectives: readonly number[];
  /** The mean over the draws at some numbers of picks. The last point is that of the whole draws. */
  readonly curve: readonly { readonly picks: number; readonly objective: number }[];
  readonly exact: boolean;
}

/** The share of the nodes within some links of a pick. It needs no truth, and is no accuracy. */
export interface ReachByChance {
  readonly kind: 'reach';
  /** The fewest links at which the plan reaches half of the nodes that it is connected to. */
  readonly links: number;
  readonly planned: number;
  /** One for each draw. */
  readonly shares: readonly number[];
}

export type Chance = ErrorByChance | ReachByChance;

const STAGE = 'Comparing with random picks';
const MOST_DRAWS = 20;
const FEWEST_DRAWS = 3;
const CURVE_POINTS = 8;
/** Scoring a draw takes a new factor, so larger graphs get fewer: this many bytes of factor in all. */
const FACTOR_WORK = 50e6;
/** Nodes and edges that the searches of all draws may visit. */
const SEARCH_WORK = 4e7;

/** Under the plan's own model. Absent where some draw leaves the error infinite, as differences alone do under a singular prior. */
export function errorByChance(
  model: Model,
  request: PlanRequest & Method,
  planned: number,
  monitor: Monitor,
): ErrorByChance | undefined {
  const { measurements, noise, checked, seed } = request;
  const random = createRandom(seed);
  const candidates = measurements ? rowCount(measurements) : model.size;
  const draws = [randomPicks(request, candidates, planned, random)];
  const underField: Problem = {
    ...request,
    model,
    variances: noise?.map((sigma) => sigma ** 2) ?? new Float64Array(candidates).fill(model.noiseVariance),
    monitor: { ...monitor, progress() {} },
  };
  const problem = resolveMethod(model, request).hasViews ? underViews(underField, false) : underField;
  const { importances } = problem;
  const score = (picks: readonly number[]): { objective: number; exact: boolean; bytes: number } => {
    const observed = [...checked.map(({ node }) => node), ...picks];
    using posterior = posteriorOf(problem, observed);
    const variances = posterior.inverseDiagonal(problem.monitor);
    const own = ownErrors(problem, importances ? sum(importances) : model.size, observed, variances);
    const objective = (importances ? dot(importances, variances) : sum(variances)) + own;
    return { objective, exact: posterior.exact, bytes: posterior.bytes };
  };

  try {
    monitor.progress(STAGE, 0);
    const first = score(draws[0]);
    const affordable = first.exact ? FACTOR_WORK / first.bytes : 0;
    const count = clip(Math.floor(affordable), FEWEST_DRAWS, MOST_DRAWS);
    const points = clip(Math.floor(affordable / count), 1, CURVE_POINTS);
    while (draws.length < count) draws.push(randomPicks(request, candidates, planned, random));
    const meanSize = sum(draws.map(({ length }) => length)) / count;
    // The error falls fastest at the start, so the points crowd there.
    const spaced = Array.from({ length: points }, (_, point) => meanSize * ((point + 1) / points) ** 2);
    const sizes = [...new Set(spaced.map((size) => Math.max(1, Math.round(size))))];
    const scores = draws.map((picks, draw) => {
      monitor.progress(STAGE, draw / count);
      const early = sizes.slice(0, -1).map((size) => score(picks.slice(0, size)).objective);
      return [...early, (draw === 0 ? first : score(picks)).objective];
    });
    const curve = sizes.map((picks, point) => ({ picks, objective: sum(scores.map((row) => row[point])) / count }));
    return { kind: 'error', objectives: scores.map((row) => row.at(-1)!), curve, exact: first.exact };
  } catch (error) {
    if (hasCode(error, 'ill-posed')) return undefined;
    throw error;
  }
}

export function reachByChance(
  graph: Graph,
  request: PlanRequest,
  picks: readonly number[],
  monitor: Monitor,
): ReachByChance {
  const { importances, checked, seed } = request;
  const size = rowCount(graph);
  const total = importances ? sum(importances) : size;
  const reached = (sources: readonly number[]): number[] =>
    reachByLinks(graph, [...checked.map(({ node }) => node), ...sources], importances);
  const own = reached(picks);
  const links = Math.max(
    1,
    own.findIndex((weight) => weight >= own.at(-1)! / 2),
  );
  const shareOf = (reach: readonly number[]): number => reach[Math.min(links, reach.length - 1)] / total;

  const random = createRandom(seed);
  const count = clip(Math.floor(SEARCH_WORK / (size + graph.indices.length)), FEWEST_DRAWS, MOST_DRAWS);
  const shares = Array.from({ length: count }, (_, draw) => {
    monitor.progress(STAGE, draw / count);
    monitor.checkpoint();
    return shareOf(reached(randomPicks(request, size, picks.length, random)));
  });
  return { kind: 'reach', links, planned: shareOf(own), shares };
}

/**
 * The required picks, then others drawn evenly from those that the plan could have taken. Under a spending cap, chance
 * may spend the same money on more picks than the plan has.
 */
export function randomPicks(request: PlanRequest, candidates: number, planned: number, random: Random): number[] {
  const limits = new Limits(request, candidates);
  const capped = request.spendingCap !== undefined && request.targetError === undefined;
  const most = capped ? request.budget : planned;
  const picks = [...limits.required];
  const open = new Int32Array(candidates);
  let left = 0;
  for (let candidate = 0; candidate < candidates; candidate++) if (limits.open[candidate]) open[left++] = candidate;
  while (left > 0 && picks.length < most) {
    const at = randomIndex(random, left);
    const candidate = open[at];
    open[at] = open[--left];
    if (!limits.affords(candidate)) continue;
    limits.take(candidate);
    picks.push(candidate);
  }
  return picks;
}

/** Entry k is the importance of all nodes within k links of a source, by breadth-first search. */
function reachByLinks({ offsets, indices }: Graph, sources: readonly number[], importances?: Float64Array): number[] {
  const seen = new Uint8Array(offsets.length - 1);
  const queue = new Int32Array(seen.length);
  let end = 0;
  const visit = (node: number): void => {
    if (!seen[node]) queue[end++] = node;
    seen[node] = 1;
  };
  sources.forEach(visit);
  const reach: number[] = [];
  for (let next = 0, weight = 0; next < end; reach.push(weight)) {
    for (const levelEnd = end; next < levelEnd; next++) {
      const node = queue[next];
      weight += importances?.[node] ?? 1;
      for (let at = offsets[node]; at < offsets[node + 1]; at++) visit(indices[at]);
    }
  }
  return reach;
}
