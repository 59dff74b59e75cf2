import { sum } from '../../linalg/vectors';
import type { Model } from '../../model/model';
import { classField } from '../../model/views/field';
import type { View } from '../../model/views/view';
import type { Query } from '../problem';
import type { SamplingContext } from '../sequential';
import { coverPicks } from './plan';
import { drawTargets, PoolOrders } from './pool';
import { fieldReach, pointReach, WarmReach, type Reach } from './reach';

/** Likeness in attributes is narrower than along links, so it takes more nodes to measure. */
const MOST_TARGETS = { byLinks: 2000, byPoints: 4000 };
const MOST_TAKEN = 1000;
/** A field with less of the variance than this is not worth a solve for each candidate. */
const LEAST_FIELD_SHARE = 0.2;

/** A pick should be typical in every view that counts at all, so their shares are evened out. The position repeats the field. */
const EVENING = { added: 0.015, power: 0.3 };
const CANDIDATES = { hubs: 300, spread: 300, plain: 200, priced: 8 };

export interface Belief {
  /** The field's first. With none, the links alone count. */
  readonly views: readonly View[];
  /** Each view's share of the variance. */
  readonly shares: ArrayLike<number>;
  /** From 0 to 1. With it, only doubtful nodes are worth reaching, and best from one that is doubtful itself. */
  doubt?(node: number): number;
  /** Picks are an even sample of the nodes, whatever their links. */
  readonly ordinary?: boolean;
  /** Nodes that are picked only when no other is left. */
  readonly shunned?: ReadonlySet<number>;
}

const warm = (model: Model): { orders: PoolOrders; byField: WarmReach; byAll: WarmReach } => ({
  orders: new PoolOrders(model.cached(classField)),
  byField: new WarmReach(),
  byAll: new WarmReach(),
});

/** Picks that are typical of the nodes that no earlier check is like, under all the views. */
export function* typicalPicks(
  context: SamplingContext,
  taken: readonly number[],
  { views, shares, doubt, ordinary, shunned }: Belief,
): Generator<Query, void> {
  const { model, importances, monitor } = context;
  const { orders, byField, byAll } = model.cached(warm);
  const field = model.cached(classField);
  const radial = [...views.keys()].filter((j) => views[j].points);
  const drawn = drawTargets(orders.spread, importances, MOST_TARGETS[radial.length > 0 ? 'byPoints' : 'byLinks']);
  const targets = doubt
    ? { ...drawn, weights: drawn.weights.map((weight, at) => weight * doubt(drawn.nodes[at])) }
    : drawn;

  // In tenths, so that most answers leave the reaches as they are.
  const tenths = (share: number): number => Math.round(10 * share) / 10;
  const stresses = radial.map((j) =>
    views[j].kind === 'position' ? shares[j] : (shares[j] + EVENING.added) ** EVENING.power,
  );
  const powers = stresses.map((stress) => tenths(stress / sum(stresses)));
  const fieldShare = radial.length === 0 ? 1 : shares[0] < LEAST_FIELD_SHARE ? 0 : tenths(shares[0]);
  const near =
    fieldShare < 1
      ? pointReach(
          model.engine,
          radial.map((j) => views[j].points!),
          powers,
          targets.nodes,
        )
      : undefined;
  const linked =
    fieldShare > 0 ? byField.of(targets.nodes.join(), fieldReach(field, targets.nodes, monitor)) : undefined;
  const mixed: Reach = (nodes) => {
    const [rows, others] = [near?.(nodes), linked?.(nodes)];
    return nodes.map((_, at) => {
      const [row, other] = [rows?.[at] ?? new Float32Array(targets.nodes.length), others?.[at]];
      if (other) for (let k = 0; k < row.length; k++) row[k] += fieldShare * (other[k] - row[k]);
      // Once the answers show where the doubt lies, a pick should lie in the midst of it.
      if (doubt && near) for (let k = 0; k < row.length; k++) row[k] *= row[k];
      return row;
    });
  };

  const afford = (count: number): number => (linked ? field.afford(count, monitor) : count);
  const size = ordinary
    ? { hubs: 0, spread: 0, plain: context.costs ? CANDIDATES.priced : 1 }
    : {
        hubs: afford(CANDIDATES.hubs),
        spread: afford(CANDIDATES.spread),
        plain: linked ? 0 : CANDIDATES.plain,
      };
  const estimated = linked && !field.solver(monitor).exact;
  const reach = byAll.of([powers, fieldShare, !doubt, targets.nodes].join(), mixed);
  const problem = {
    targets,
    reach,
    taken,
    mostTaken: afford(MOST_TAKEN),
    candidates: () => orders.candidates(size, context, shunned),
    worth: doubt,
  };
  for (const { node, gain, informs } of coverPicks(problem, context)) yield { node, gain, informs, estimated };
}
