import type { Cell, OutputTable } from '../../formats/writers/table';
import { attributeText, idTable, type Network } from '../../graph/network';
import type { Plan, PlannedPick, PlanNodes } from '../../project/plan';
import { errorOf, reasonFor } from './figures';
import { fieldColumns } from './form';

const TO_FILL_IN = ['answer', 'note'];

/**
 * A plan as a form that a field crew fills in, and that reads back as labels. Figures that would be empty throughout
 * are left out, but for gain and objective.
 */
export function planTable(
  plan: Plan,
  { members }: PlanNodes,
  network: Network,
  { stale, attributes }: { stale: boolean; attributes: readonly string[] },
): OutputTable {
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
  const titles = kept.map(([title]) => title);
  const known = members ? [] : fieldColumns(network, attributes, titles);
  const rowOf = (pick: PlannedPick, at: number): Cell[] => [
    ...kept.map(([, cell]) => cell(pick, at)),
    ...known.map(({ values }) => values[idTable(network).get(pick.id) ?? -1]),
    ...TO_FILL_IN.map(() => ''),
  ];
  return {
    header: [...titles, ...known.map(({ name }) => name), ...TO_FILL_IN],
    rows: plan.picks.map(rowOf),
    network: members ? undefined : network,
  };
}
