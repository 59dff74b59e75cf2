import { largestComponent, type Components } from '../../graph/components';
import { medianWeight, weightedDegrees, type Graph } from '../../graph/graph';
import { factoringSeconds, solvingSeconds } from '../../linalg/cholesky/forecast';
import { analysisOf, SHORT_PATIENCE_SECONDS } from '../../linalg/factorize';
import { evenSample } from '../../linalg/principal-components';
import { OF_FORMS, type Solver } from '../../linalg/solver';
import { sparseDot } from '../../linalg/sparse';
import { clip, median } from '../../linalg/statistics';
import type { Monitor } from '../../monitor';
import { groundedPrior } from '../grounding';
import { Model } from '../model';
import { shapesPrior } from '../settings';
import { eachColumn, type Operator } from './view';

/** How many answers or candidates are worth a solve each, as a share of those on a graph whose factor is small. */
const LIGHT_FACTOR_ENTRIES = 8 * 2 ** 20;
const ALLOWANCE = { least: 0.16, iterative: 0.25 };
const ROUGH_TOLERANCE = 1e-4;

/** The covariance Σ = Ω₀⁻¹ of the paper's prior. */
export class Field implements Disposable {
  private prior?: Solver;

  constructor(
    readonly model: Model,
    /** A field that needs few solves is not worth a dear factor. */
    private readonly patience?: number,
  ) {}

  solver(monitor: Monitor): Solver {
    return (this.prior ??= groundedPrior(this.model, monitor, this.patience));
  }

  readonly apply: Operator = (columns, monitor) => this.covariance(columns, monitor);

  /** For columns that only rank nodes. It differs where solves are iterative. */
  readonly applyRoughly: Operator = (columns, monitor) => this.covariance(columns, monitor, ROUGH_TOLERANCE);

  /** Scales down a number of solves where each is dear. */
  afford(solves: number, monitor: Monitor): number {
    const factor = analysisOf(this.model.engine, this.model.precision, monitor);
    const share = factor ? clip(LIGHT_FACTOR_ENTRIES / factor.entries, ALLOWANCE.least, 1) : ALLOWANCE.iterative;
    return Math.round(solves * share);
  }

  /** How many solves take as long as a factor. None where there is no factor. */
  solvesPerFactor(monitor: Monitor): number {
    const factor = analysisOf(this.model.engine, this.model.precision, monitor);
    return factor ? factoringSeconds(factor.flops) / solvingSeconds(factor.entries, this.model.size) : 0;
  }

  /** Half the variance of the difference between two nodes of the largest component, which no level enters. */
  typicalVariance(monitor: Monitor): number {
    const members = largestComponent(this.model.components);
    if (members.length < 2) return 1 / (this.model.precision.diagonal[0] || 1);
    const nodes = evenSample(members.length, 16).map((at) => members[at]);
    const half = nodes.length >> 1;
    const pairs = Array.from({ length: half }, (_, at) => ({
      indices: [nodes[at], nodes[at + half]],
      values: [1, -1],
    }));
    const variances = new Float64Array(half);
    eachColumn(
      (columns) => this.covariance(columns, monitor, OF_FORMS),
      this.model.size,
      pairs,
      monitor,
      (column, at) => (variances[at] = sparseDot(pairs[at], column) / 2),
    );
    return median(variances);
  }

  [Symbol.dispose](): void {
    this.prior?.[Symbol.dispose]();
  }

  protected covariance(columns: readonly Float64Array[], monitor: Monitor, tolerance?: number): void {
    this.solver(monitor).solve(columns, monitor, tolerance);
  }
}

/**
 * PΣPᵀ, where P takes out each component's degree-weighted mean. Classes are told apart by contrast: a level, which the
 * field shares among all nodes, would drown it. A small component tends to be of one class, so `sameClass / size` times a
 * node's variance is put back as its level.
 */
export class ContrastField extends Field {
  readonly degrees: Float64Array;
  private readonly runs: Runs;
  private readonly shares: Float64Array;
  private readonly levelVariances: Float64Array;

  constructor(
    model: Model,
    sameClass: number,
    private readonly options: { readonly ownsModel?: boolean; readonly patience?: number } = {},
  ) {
    super(model, options.patience);
    const { of, sizes } = model.components;
    this.runs = runsOf(model.components);
    this.degrees = weightedDegrees(model.graph);
    const [volumes, precisions] = [this.degrees, model.precision.diagonal].map((values) => totals(this.runs, values));
    this.shares = this.degrees.map((degree, node) => (degree > 0 ? degree / volumes[of[node]] : 1));
    this.levelVariances = precisions.map(
      (total, component) => sameClass / (sizes[component] > 1 ? total : sameClass || 1),
    );
  }

  override [Symbol.dispose](): void {
    super[Symbol.dispose]();
    if (this.options.ownsModel) this.model[Symbol.dispose]();
  }

  protected override covariance(columns: readonly Float64Array[], monitor: Monitor, tolerance?: number): void {
    const { runs, shares, levelVariances } = this;
    const sums = columns.map((column) => totals(runs, column));
    columns.forEach((column, k) => subtractLevels(runs, column, sums[k], shares));
    super.covariance(columns, monitor, tolerance);
    columns.forEach((column, k) => {
      const levels = totals(runs, column, shares).map((level, part) => level - levelVariances[part] * sums[k][part]);
      subtractLevels(runs, column, levels);
    });
  }
}

/** The stretches of nodes that lie in one component. Most graphs have few, and a sum over one stays in a register. */
interface Runs extends Components {
  readonly ends: Int32Array;
}

function runsOf(components: Components): Runs {
  const { of } = components;
  const ends: number[] = [];
  for (let node = 1; node <= of.length; node++) if (node === of.length || of[node] !== of[node - 1]) ends.push(node);
  return { ...components, ends: Int32Array.from(ends) };
}

function totals({ of, sizes, ends }: Runs, values: Float64Array, weights?: Float64Array): Float64Array {
  const sums = new Float64Array(sizes.length);
  for (let run = 0, node = 0; run < ends.length; run++) {
    const [part, end] = [of[node], ends[run]];
    let total = sums[part];
    if (weights) for (; node < end; node++) total += weights[node] * values[node];
    else for (; node < end; node++) total += values[node];
    sums[part] = total;
  }
  return sums;
}

function subtractLevels({ of, ends }: Runs, values: Float64Array, levels: Float64Array, weights?: Float64Array): void {
  for (let run = 0, node = 0; run < ends.length; run++) {
    const [level, end] = [levels[of[node]], ends[run]];
    if (weights) for (; node < end; node++) values[node] -= weights[node] * level;
    else for (; node < end; node++) values[node] -= level;
  }
}

// Use these through `model.cached`.

export const priorField = (model: Model): Field => new Field(model, SHORT_PATIENCE_SECONDS);

export const plainContrast = (model: Model): ContrastField => new ContrastField(model, 0);

/** A component of this many nodes has a level as uncertain as one node's contrast. */
const SAME_CLASS_SIZE = 4;

/** The field for classes: hubs' links are discounted, unless the analyst has shaped the prior. */
export function classField(model: Model): ContrastField {
  const { engine, graph, settings, priorMatrix, components } = model;
  if (priorMatrix || shapesPrior(settings)) return new ContrastField(model, SAME_CLASS_SIZE);
  const discounted = discountHubs(graph);
  // The contrast hardly depends on a weak anchor. Its unit is taken out, since the whole graph has a say in that.
  const weak = { ...settings, strength: 1, anchor: 0.1 / medianWeight(discounted) };
  return new ContrastField(new Model(engine, discounted, weak, undefined, components), SAME_CLASS_SIZE, {
    ownsModel: true,
  });
}

/** Divides each weight by √(degree · degree) of its ends: a link to a hub says less about class. The result has no unit. */
function discountHubs(graph: Graph): Graph {
  const { offsets, indices } = graph;
  const roots = weightedDegrees(graph).map(Math.sqrt);
  const values = new Float64Array(indices.length);
  for (let node = 0; node < roots.length; node++) {
    for (let at = offsets[node]; at < offsets[node + 1]; at++)
      values[at] = graph.values[at] / (roots[node] * roots[indices[at]]);
  }
  return { offsets, indices, values };
}
