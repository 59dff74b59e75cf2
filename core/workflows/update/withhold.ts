import { withoutColumns } from '../../formats/construction';
import { Notices } from '../../formats/problems';
import type { Notice } from '../../formats/report';
import { attributeText, findAttribute, idTable, type Attribute, type Network } from '../../graph/network';
import type { Monitor } from '../../monitor';

/** What is to be estimated: a column, or labels that may have been copied from one. */
export interface Outcome {
  readonly column?: string;
  readonly labels?: readonly { id: string; label?: number | string }[];
}

const LEAST_AGREEMENT = 0.9;
const MOST_CHANCE = 0.01;

/** The network with its edges made again, if Sonde made them from the outcome. Near nodes would be alike by design. */
export function withholdOutcome(
  network: Network,
  { column, labels = [] }: Outcome,
  monitor: Monitor,
): { network: Network; notices: Notice[] } | undefined {
  const used = network.construction?.columns ?? [];
  const named = findAttribute(network, column ?? '')?.name;
  const withheld = used.filter(
    (name) =>
      name === named ||
      (!network.coordinates?.columns?.includes(name) &&
        chanceOfAgreement(network, findAttribute(network, name)!, labels) < MOST_CHANCE / used.length),
  );
  if (withheld.length === 0) return undefined;
  const notices = new Notices('The project');
  return { network: withoutColumns(network, withheld, notices, monitor), notices: notices.list };
}

/** The chance that nodes drawn at random would have these labels in the column; 1 unless nearly all of them do. */
function chanceOfAgreement(network: Network, column: Attribute, labels: NonNullable<Outcome['labels']>): number {
  const given = labels.filter(({ id, label }) => label !== undefined && idTable(network).has(id));
  const agreeing = given.filter(({ id, label }) => attributeText(column, idTable(network).get(id)!) === String(label));
  if (agreeing.length === 0 || agreeing.length < LEAST_AGREEMENT * given.length) return 1;
  const counts = new Map<string, number>();
  for (const value of column.values) counts.set(String(value), (counts.get(String(value)) ?? 0) + 1);
  return agreeing.reduce((chance, { label }) => (chance * counts.get(String(label))!) / network.ids.length, 1);
}
