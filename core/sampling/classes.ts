import * as z from 'zod';
import { analyseClasses, type Label } from '../inference/class-analysis';
import { discountedField } from '../inference/class-field';
import { T } from '../inference/tune';
import { sum } from '../linalg/vectors';
import type { Model } from '../model/model';
import { Influences } from './classes-influence';
import {
  anticipate,
  doubtfulNodes,
  doubtsOf,
  influentialNodes,
  prospectsOf,
  unlabelledComponents,
  type Prospect,
  type Prospects,
  type Situation,
} from './classes-prospects';
import { CoverCache, coverByReach, OpenNodes, poolSizeFor } from './cover-plan';
import { drawTargets, type Targets } from './cover-pool';
import { defineSampler, type Picks, type SamplingContext } from './sampler';

/** A smaller component is served by its first label and by its doubtful nodes, and needs no place in the pool. */
const LEAST_POOLED_COMPONENT = 30;

const coverCache = (model: Model): CoverCache => new CoverCache(model.cached(discountedField));
const influenceCache = (model: Model): Influences => new Influences(model.cached(discountedField));

/**
 * Covers the graph until the answers show two classes, and from then on asks where an answer is expected to put most
 * nodes right. Without new answers it plans ahead, each pick allowing for those before it.
 */
export const classes = defineSampler({
  id: 'classes',
  title: 'Cover, then follow the answers',
  goals: ['classes'],
  parameters: z.object({}),
  picks: (context) => classPicks(context),
});

function* classPicks(context: SamplingContext): Picks {
  const { model, checked, costs, monitor } = context;
  const planner = new ClassPlanner(context, new OpenNodes(context));
  for (const { node, label } of checked) planner.record(node, label);
  for (let best = planner.best(); best; best = planner.best()) {
    const { node, score } = best;
    planner.open.take(node);
    const informs = best.take();
    const label = yield {
      node,
      gain: score * (costs?.[node] ?? 1),
      informs,
      estimated: !planner.isExact() && model.size > 0,
    };
    planner.record(node, label);
    monitor.checkpoint();
  }
}

export class ClassPlanner {
  private readonly situation: Situation;
  private readonly targets: Targets;
  private readonly labels: Label[] = [];
  private readonly pending: number[] = [];
  private readonly components: Prospects;
  private covering?: Prospects;
  /** What the present answers suggest; dropped with each new one. */
  private following?: { doubts: Float64Array; kinds: Prospects[] };
  private exact = true;

  constructor(
    context: SamplingContext,
    readonly open: OpenNodes,
  ) {
    const { model, importances } = context;
    this.situation = { context, cache: model.cached(coverCache), open };
    this.targets = drawTargets(model.size, importances, T.targets);
    this.components = unlabelledComponents(this.situation);
  }

  /** Notes the answer at a node that has been taken, or that it is still to come. */
  record(node: number, label: number | undefined): void {
    if (label === undefined) {
      this.pending.push(node);
      if (this.following) anticipate(this.situation.cache.field, this.following.doubts, node);
    } else {
      this.labels.push({ node, label });
      this.following = undefined;
    }
  }

  isExact(): boolean {
    return this.exact;
  }

  best(): Prospect | undefined {
    const { labels, open } = this;
    const hasContrast = labels.length >= T.first && labels.some(({ label }) => label !== labels[0].label);
    const kinds = hasContrast ? (this.following ??= this.follow()).kinds : [(this.covering ??= this.cover())];
    const prospects = kinds.flatMap((kind) => kind() ?? []);
    const entry = this.components();
    // Covering enters a pooled component at a better place than its largest hub.
    if (entry && (hasContrast || !this.isPooled(entry.node) || prospects.length === 0)) prospects.push(entry);
    const best = prospects.sort((a, b) => b.score - a.score).at(0);
    if (best) return best;
    const node = this.situation.cache.orders.byDegree.find(open.has);
    return node === undefined ? undefined : { node, score: 0, take: () => ({ count: 1, nodes: [node] }) };
  }

  private isPooled(node: number): boolean {
    const { of, sizes } = this.situation.context.model.components;
    return sizes[of[node]] >= Math.min(LEAST_POOLED_COMPONENT, of.length / 20);
  }

  private pool(isWanted: (node: number) => boolean): number[] {
    const { cache, context, open } = this.situation;
    const size = poolSizeFor({ hubs: T.hubs, spread: T.spread }, this.exact);
    return cache.orders.pool((node) => open.has(node) && this.isPooled(node) && isWanted(node), size, context);
  }

  private cover(): Prospects {
    const { cache, context, open } = this.situation;
    const { precision, size } = cache.field.model;
    this.exact = cache.reaches.isExact(context.monitor);
    const plan = coverByReach(cache, { open, targets: this.targets, pool: () => this.pool(() => true) }, context);
    // Reach goes with the fourth root of the prior's variance.
    return prospectsOf(plan, T.kc * (sum(precision.diagonal) / size) ** 0.25);
  }

  private follow(): { doubts: Float64Array; kinds: Prospects[] } {
    const { situation, targets, pending } = this;
    const { model, monitor } = situation.context;
    const analysis = analyseClasses(model, this.labels, 'default', monitor);
    this.exact = analysis.exact;
    const doubts = doubtsOf(analysis, this.open.taken);
    for (const node of pending) anticipate(situation.cache.field, doubts, node);
    const pool = (): number[] => this.pool((node) => analysis.votes.choices[node] > 0);
    const outlook = { analysis, doubts, influences: model.cached(influenceCache), targets, pending, pool };
    return { doubts, kinds: [influentialNodes(situation, outlook), doubtfulNodes(situation, doubts)] };
  }
}
