import { meanWeight, weightedDegrees, type Graph } from '../graph/graph';
import type { Solver } from '../linalg/solver';
import { scale, sum } from '../linalg/vectors';
import { nodeObservation } from '../model/measurements';
import { Model } from '../model/model';
import type { Monitor } from '../monitor';
import { grounding } from '../model/grounding';
import { WarmPosterior } from './warm-posterior';

/** The variance of a one-hot label about the field, where the analyst has given no σ. */
const LABEL_NOISE = 0.1;
const HUB_LINKS = 20;

/** A Gaussian field over the graph that carries class labels, with the means to take each component's level out. */
export class ClassField implements Disposable {
  readonly degrees: Float64Array;
  /** Each node's share of its component's degree: the weights of the level. */
  readonly shares: Float64Array;
  readonly posterior: WarmPosterior;
  private level?: { solver: Solver; count: number; covariances: Float64Array };

  constructor(
    readonly model: Model,
    readonly noiseVariance: number,
    private readonly ownsModel = false,
  ) {
    const { of, sizes } = model.components;
    this.degrees = weightedDegrees(model.graph);
    const totals = new Float64Array(sizes.length);
    this.degrees.forEach((degree, node) => (totals[of[node]] += degree));
    this.shares = this.degrees.map((degree, node) => (degree > 0 ? degree / totals[of[node]] : 1));
    this.posterior = new WarmPosterior(model);
  }

  /** The solver with these nodes labelled. It stays the field's, and holds until the next call. */
  given(nodes: readonly number[], monitor: Monitor): Solver {
    const observations = nodes.map((node) => nodeObservation(node, this.noiseVariance));
    return this.posterior.update(nodes.length > 0 ? observations : grounding(this.model), monitor);
  }

  /** Each component's degree-weighted mean of x. */
  levels(x: Float64Array): Float64Array {
    const { of, sizes } = this.model.components;
    const levels = new Float64Array(sizes.length);
    for (let node = 0; node < x.length; node++) levels[of[node]] += this.shares[node] * x[node];
    return levels;
  }

  /** Each node's covariance with its component's level, not to be changed. */
  levelCovariances(solver: Solver, monitor: Monitor): Float64Array {
    // The warm posterior changes its solver only by adding observations.
    const { count } = this.posterior;
    if (this.level?.solver === solver && this.level.count === count) return this.level.covariances;
    const covariances = this.shares.slice();
    solver.solve([covariances], monitor);
    this.level = { solver, count, covariances };
    return covariances;
  }

  [Symbol.dispose](): void {
    this.posterior[Symbol.dispose]();
    if (this.ownsModel) this.model[Symbol.dispose]();
  }
}

/** The model as it stands. Use it through `model.cached`. */
export function plainField(model: Model): ClassField {
  return new ClassField(model, model.noiseVariance);
}

/**
 * The default for classes: the model on the graph with its hubs' edges discounted. An analyst's own prior, and a
 * graph without hubs, are taken as they are. Use it through `model.cached`.
 */
export function discountedField(model: Model): ClassField {
  const { engine, graph, settings, priorMatrix, components, precision } = model;
  // With hardly any noise, telling a label's own weight from the others' would cancel every digit.
  const leastNoise = (1e-3 * model.size) / (sum(precision.diagonal) || 1);
  const noise = Math.max(leastNoise, settings.sigma === undefined ? LABEL_NOISE : model.noiseVariance);
  if (priorMatrix || !hasHubs(graph)) return new ClassField(model, noise);
  return new ClassField(new Model(engine, discountHubs(graph), settings, undefined, components), noise, true);
}

function hasHubs({ offsets }: Graph): boolean {
  return offsets.some((offset, node) => node > 0 && offset - offsets[node - 1] >= HUB_LINKS);
}

/** Divides each weight by √(degree · degree) of its ends, keeping the mean: a link to a hub says less about class. */
function discountHubs(graph: Graph): Graph {
  const { offsets, indices } = graph;
  const roots = weightedDegrees(graph).map(Math.sqrt);
  const values = new Float64Array(indices.length);
  for (let node = 0; node < roots.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++) {
      values[at] = graph.values[at] / (roots[node] * roots[indices[at]]);
    }
  }
  const discounted = { offsets, indices, values };
  scale(values, meanWeight(graph) / meanWeight(discounted));
  return discounted;
}
