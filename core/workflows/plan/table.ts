import { attributeText, idTable, type Network } from '../../graph/network';
import type { Plan, PlannedPick, PlanNodes } from '../../project/plan';
import { errorOf, reasonFor } from './figures';

type Cell = string | number | boolean | undefined;

/** A plan as it is exported. Columns that would be empty throughout are left out, but for gain and objective. */
export function planTable(
  plan: Plan,
  { members }: PlanNodes,
  network: Network,
  stale: boolean,
): { header: string[]; rows: Cell[][] } {
  const names = members ? undefined : network.attributes.find(({ name }) => name === network.nameAttribute);
  const nameOf = (id: string): string | undefined => {
    const node = names && idTable(network).get(id);
    return node === undefined ? undefined : attributeText(names!, node);
  };
  const columns: [string, (pick: PlannedPick, at: number) => Cell][] = [
    ['rank', (_, at) => at + 1],
    ['id', ({ id }) => id],
    ['name', ({ id }) => nameOf(id)],
    ['nodes', (_, at) => members?.[at].join('; ')],
    ['gain', ({ gain }) => gain],
    ['objective', ({ objective }) => objective],
    ['expected_error', ({ objective }) => errorOf(plan, objective)],
    ['nodes_informed', ({ informs }) => informs],
    ['cost', ({ cost }) => cost],
    ['estimated', () => !plan.exact || undefined],
    ['stale', () => stale || undefined],
    ['cancelled', () => plan.stoppedBy === 'cancelled' || undefined],
    ['reason', (pick) => reasonFor(plan, pick)],
  ];
  const always = ['rank', 'id', 'gain', 'objective'];
  const kept = columns.filter(
    ([title, cell]) => always.includes(title) || plan.picks.some((pick, at) => cell(pick, at) !== undefined),
  );
  return {
    header: kept.map(([title]) => title),
    rows: plan.picks.map((pick, at) => kept.map(([, cell]) => cell(pick, at))),
  };
}
