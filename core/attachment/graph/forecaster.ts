import { SondeError } from '../../errors';
import { idTable } from '../../graph/network';
import { rowCount, rowLength, rowOf, rowsFromVectors, type SparseVector } from '../../linalg/sparse';
import { unmonitored } from '../../monitor';
import type { ModelSelector } from '../model-selector';
import { largestPositions, range } from '../arrays';
import type { Admission, Newcomer } from '../data';
import { outputChange } from '../filter';
import { sampledMean, toPrediction, type Findings, type Forecaster, type Question } from '../forecaster';
import type { MethodId } from '../methods';
import type { Link } from '../kernel-attachment';
import type { Effect, LikelyLink, NodeAttachment, Prediction } from '../results';
import { scaleVector } from '../rows';
import { describe, keyOf, type Description, type Evidence } from '../description';
import { pointAt, type Row } from '../encoding';
import { isSamePattern } from '../gaps';
import { KnownGraph, weighted, type Snapshot } from './known-graph';
import { linksOf } from './links';
import { RunningModel } from './running-model';
import type { GraphTraining } from './training';

interface Observed extends Description {
  readonly newcomer: Newcomer;
  readonly row: Row;
  readonly links: SparseVector;
  readonly evidence: Evidence;
  readonly snapshot: Snapshot;
}

interface Example {
  readonly observed: Observed;
  readonly value: number;
}

interface Selection {
  readonly evidence: Evidence;
  readonly selector: ModelSelector;
  /** The taps that S is computed with: the fitted ones as of the unconditioned model's last solving. */
  taps: ReadonlyMap<MethodId, readonly number[]>;
  /** By method, the mean of S over the training arrivals. */
  readonly typicalSpreads: Map<MethodId, number>;
}

/** Predicts for nodes from every value in the data, and learns from each arrival that is admitted. */
export class GraphForecaster implements Forecaster {
  /** Over the existing nodes and then the admitted ones. */
  private readonly unconditioned: RunningModel;
  private readonly graph: KnownGraph;
  private readonly admitted = new Map<string, number>();
  private readonly admittedIds: string[] = [];
  private readonly selections = new Map<string, Selection>();
  /** The measured admissions, for selectors that are first needed after them. */
  private readonly examples: Example[] = [];
  private examplesAtSolving = 0;
  /** A newcomer is predicted and then admitted, and need not be placed twice. */
  private latest?: Observed;
  /** No training arrival can show more. */
  private readonly mostLinks: number;

  constructor(private readonly training: GraphTraining) {
    const { data, encoder, points, settings, arrivals } = training;
    this.unconditioned = new RunningModel(training.unconditioned, settings);
    this.graph = new KnownGraph(data, encoder, points, data.ids.length, settings);
    this.mostLinks = range(0, rowCount(arrivals.links)).reduce(
      (most, row) => Math.max(most, rowLength(arrivals.links, row)),
      1,
    );
  }

  knows(id: string): boolean {
    return this.nodeOf(id) !== undefined;
  }

  attachment(): NodeAttachment {
    const { ids, existing } = this.training.data;
    const { p, w } = this.unconditioned.withAll().attachment;
    return { ids: [...ids.slice(0, existing), ...this.admittedIds], p: p.slice(), w: w.slice() };
  }

  predict(newcomer: Newcomer, question: Question): Prediction[] {
    const observed = this.observe(newcomer);
    const selection = this.selectionFor(observed.evidence);
    const { selector } = selection;
    const [all, spread] = [this.predictAll(observed), this.spread(observed, selection)];
    const links = this.likelyLinks(observed, selector, question.links);
    const amount = observed.evidence.known;
    return [toPrediction({ id: newcomer.id, selector, all, row: 0, amount, spread, description: observed, links })];
  }

  admit(admission: Admission): void {
    const { data } = this.training;
    const observed = this.observe(admission);
    const measured = admission.value !== undefined;
    const value = admission.value ?? this.estimate(observed);
    if (measured) {
      this.examples.push({ observed, value });
      for (const selection of this.selections.values()) this.teach(selection, observed, value);
    }
    // The unconditioned model has no p for training and test nodes, so it sees only the other links.
    const seen = [...range(0, observed.links.indices.length)].filter((at) => {
      return observed.links.indices[at] < data.existing || observed.links.indices[at] >= data.ids.length;
    });
    const skipped = data.ids.length - data.existing;
    const links = this.weigh({
      indices: seen
        .map((at) => observed.links.indices[at])
        .map((node) => (node < data.existing ? node : node - skipped)),
      values: seen.map((at) => observed.links.values[at]),
    });
    this.admitted.set(admission.id, this.graph.values.length);
    this.admittedIds.push(admission.id);
    this.graph.grow(this.weigh(observed.links), observed.row, value, measured);
    this.latest = undefined;
    if (!this.unconditioned.admit({ links, value, measured, joins: true })) return;
    this.graph.refreshAverages();
    this.examplesAtSolving = this.examples.length;
    for (const selection of this.selections.values()) this.refreshTaps(selection);
  }

  /** The largest changes of the filter's output on the other nodes if the links run both ways; one way, there are none. */
  effect(newcomer: Newcomer, value: number, count: number): Effect[] {
    const observed = this.observe(newcomer);
    const likely = (): Link[] => this.unknownLinks(observed, this.selectionFor(observed.evidence).selector, Infinity);
    const expected = observed.links.indices.length > 0 ? undefined : likely();
    const links = expected
      ? { indices: expected.map(({ node }) => node), values: expected.map((link) => link.weight * link.probability) }
      : this.weigh(observed.links);
    const change = outputChange(this.graph, this.unconditioned.filter, links, value - this.graph.centre);
    return largestPositions(change.map(Math.abs), count).map((node) => ({ id: this.idOf(node), change: change[node] }));
  }

  private observe(newcomer: Newcomer): Observed {
    if (this.latest?.newcomer === newcomer) return this.latest;
    if (this.knows(newcomer.id)) {
      const problem = `"${newcomer.id}" is in the graph with a value already`;
      throw new SondeError('invalid-input', `${problem}. Give the newcomer another id.`);
    }
    const row = this.training.encoder.rowOf(newcomer);
    const description = describe(this.training, this.graph.ranges, row);
    const { point, pattern } = description;
    const links = linksOf(newcomer, (id) => this.nodeOf(id));
    const constant = Float64Array.of(this.unconditioned.constant);
    const snapshot = this.graph.snapshot(rowsFromVectors([links]), point && (() => point), constant, unmonitored);
    const evidence = { attributes: pattern, known: Math.min(links.indices.length, this.mostLinks) };
    return (this.latest = { ...description, newcomer, row, links, snapshot, evidence });
  }

  /** The newcomer shows all its links, even where it has more than any training arrival. */
  private predictAll({ snapshot, evidence, links }: Observed): Map<MethodId, Float64Array> {
    const inputs = this.graph.inputs(snapshot, { ...evidence, known: links.indices.length });
    return this.selectionFor(evidence).selector.predictAll(inputs);
  }

  private estimate(observed: Observed): number {
    const { selector } = this.selectionFor(observed.evidence);
    return selector.finish(this.predictAll(observed).get(selector.choice.method)![0]).value;
  }

  private selectionFor(evidence: Evidence): Selection {
    const key = keyOf(evidence);
    if (!this.selections.has(key)) {
      const selection = {
        evidence,
        selector: this.training.select(evidence),
        taps: new Map(),
        typicalSpreads: new Map(),
      };
      const teach = ({ observed, value }: Example): void => this.teach(selection, observed, value);
      this.examples.slice(0, this.examplesAtSolving).forEach(teach);
      this.refreshTaps(selection);
      this.examples.slice(this.examplesAtSolving).forEach(teach);
      this.selections.set(key, selection);
    }
    return this.selections.get(key)!;
  }

  private refreshTaps(selection: Selection): void {
    const count = this.graph.basis.length;
    selection.taps = new Map(
      Array.from(selection.selector.fits, ([method, fit]) => [method, fit.theta.slice(1, 1 + count)]),
    );
    selection.typicalSpreads.clear();
  }

  private teach({ evidence, selector }: Selection, observed: Observed, value: number): void {
    const { pattern } = observed;
    if (evidence.attributes && !(pattern && isSamePattern(pattern, evidence.attributes))) return;
    if (evidence.known > 0 && observed.evidence.known === 0) return;
    selector.absorb(this.graph.inputs(observed.snapshot, evidence), value);
  }

  private spread({ point }: Observed, selection: Selection): Findings['spread'] {
    const { choice, fits } = selection.selector;
    if (choice.method === 'unconditioned')
      return { own: this.unconditioned.spread, typical: this.unconditioned.spread };
    const fit = fits.get(choice.method);
    if (!fit || !point) return { own: 0, typical: 0 };
    const { data, existing } = this.training;
    const taps = selection.taps.get(choice.method)!;
    const typical =
      selection.typicalSpreads.get(choice.method) ??
      sampledMean(data.training, (row) =>
        existing.kernel.variance(pointAt(this.training.points, data.existing + row), fit.precision, taps),
      );
    selection.typicalSpreads.set(choice.method, typical);
    return { own: this.graph.kernel.variance(point, fit.precision, taps), typical };
  }

  private likelyLinks(observed: Observed, selector: ModelSelector, count: number): LikelyLink[] {
    const { indices, values } = scaleVector(observed.links);
    const known = Array.from(indices, (node, at) => ({ node, probability: 1, weight: values[at] }));
    const others = count > 0 ? this.unknownLinks(observed, selector, count + known.length) : [];
    const isKnown = new Set(known.map(({ node }) => node));
    return [...known, ...others.filter(({ node }) => !isKnown.has(node)).slice(0, count)].map(({ node, ...link }) => {
      const id = this.idOf(node);
      return { id, name: id, ...link, known: isKnown.has(node), value: this.graph.values[node] };
    });
  }

  /** The likeliest links by the newcomer's attributes or, without any, by what past arrivals did. */
  private unknownLinks({ point }: Observed, selector: ModelSelector, count: number): Link[] {
    const [fit] = selector.fits.values();
    if (point) return this.graph.kernel.likeliest(point, fit.precision, count);
    const { existing, ids } = this.training.data;
    return this.unconditioned
      .likeliest(count)
      .map((link) => (link.node < existing ? link : { ...link, node: link.node + ids.length - existing }));
  }

  private weigh(links: SparseVector): SparseVector {
    return rowOf(weighted(rowsFromVectors([links]), this.training.settings), 0);
  }

  private nodeOf(id: string): number | undefined {
    return idTable(this.training.data).get(id) ?? this.admitted.get(id);
  }

  private idOf(node: number): string {
    const { ids } = this.training.data;
    return ids[node] ?? this.admittedIds[node - ids.length];
  }
}
