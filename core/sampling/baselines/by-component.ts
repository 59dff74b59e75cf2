import { bisectLeft } from 'd3-array';
import { subgraph, type Graph } from '../../graph/graph';
import type { Model } from '../../model/model';
import type { Monitor } from '../../monitor';
import type { Pool } from '../pool';
import type { Samples } from '../sampler';
import type { Queries, SamplingContext } from '../sequential';

/** One component as a graph of its own. Its node k is `nodes[k]` of the whole. */
export interface Part {
  readonly model: Model;
  readonly component: number;
  readonly graph: Graph;
  readonly nodes: Int32Array;
  readonly monitor: Monitor;
}

export interface SampledPart extends Part {
  readonly pool: Pool;
  /** Each node's noise variance. */
  readonly variances: Float64Array;
  readonly checked: readonly number[];
  /** How many nodes the part is to have checked in the end. */
  readonly share: number;
}

/**
 * Runs a method that needs a connected graph on each component. Picks are shared out by highest averages: the next
 * goes to the component with the most nodes for each check. A giant component thus takes all, or nearly all.
 */
export function* pickByComponent(context: SamplingContext, picksIn: (part: SampledPart) => Queries): Queries {
  const { model, pool, variances, monitor } = context;
  const { of, sizes } = model.components;
  const checked = [...new Set(context.checked.map(({ node }) => node))];
  const [held, left] = [checked, pool.nodes()].map((nodes) => countsByComponent(model, nodes));

  const shares = held.slice();
  const unshared = left.slice();
  for (let seat = 0; seat < context.budget; seat++) if (takeSeat(sizes, shares, unshared) < 0) break;

  function sampledPart(component: number): SampledPart {
    const part = partOf(model, component, monitor);
    return {
      ...part,
      pool: pool.within(part.nodes),
      variances: Float64Array.from(part.nodes, (node) => variances[node]),
      share: Math.max(shares[component], held[component]),
      checked: checked.filter((node) => of[node] === component).map((node) => bisectLeft(part.nodes, node)),
    };
  }

  const running = new Map<number, { part: SampledPart; picks: Queries }>();
  try {
    for (let component; (component = takeSeat(sizes, held, left)) >= 0;) {
      let run = running.get(component);
      if (!run) {
        const part = sampledPart(component);
        running.set(component, (run = { part, picks: picksIn(part) }));
      }
      const pick = run.part.pool.empty ? undefined : run.picks.next().value;
      if (pick) yield { ...pick, node: run.part.nodes[pick.node] };
      else left[component] = 0;
    }
  } finally {
    for (const { picks } of running.values()) picks.return();
  }
}

export function countsByComponent({ components: { of, sizes } }: Model, nodes: readonly number[]): Int32Array {
  const counts = new Int32Array(sizes.length);
  for (const node of nodes) counts[of[node]]++;
  return counts;
}

/** Gives the next pick to a component and returns it, or −1 when none has a candidate left. */
function takeSeat(sizes: Int32Array, held: Int32Array, left: Int32Array): number {
  let best = -1;
  for (let component = 0; component < sizes.length; component++) {
    if (left[component] === 0) continue;
    if (best < 0 || sizes[component] * (held[best] + 1) > sizes[best] * (held[component] + 1)) best = component;
  }
  if (best >= 0) {
    held[best]++;
    left[best]--;
  }
  return best;
}

/** Reconstructs the signals in each component that has samples, and leaves NaN in the others. */
export function reconstructByComponent(
  model: Model,
  samples: Samples,
  monitor: Monitor,
  reconstructIn: (part: Part, samples: Samples) => Float64Array[],
): Float64Array[] {
  const { of } = model.components;
  const estimates = samples.signals.map(() => new Float64Array(model.size).fill(NaN));
  for (const component of new Set(samples.nodes.map((node) => of[node]))) {
    const part = partOf(model, component, monitor);
    const inside = (_: number, k: number): boolean => of[samples.nodes[k]] === component;
    const local = {
      nodes: samples.nodes.filter(inside).map((node) => bisectLeft(part.nodes, node)),
      signals: samples.signals.map((signal) => signal.filter(inside)),
    };
    reconstructIn(part, local).forEach((estimate, j) =>
      part.nodes.forEach((node, k) => (estimates[j][node] = estimate[k])),
    );
  }
  return estimates;
}

function partOf(model: Model, component: number, monitor: Monitor): Part {
  const { of, sizes } = model.components;
  const nodes = new Int32Array(sizes[component]);
  for (let node = 0, kept = 0; kept < nodes.length; node++) if (of[node] === component) nodes[kept++] = node;
  return { model, component, nodes, monitor, graph: sizes.length === 1 ? model.graph : subgraph(model.graph, nodes) };
}
