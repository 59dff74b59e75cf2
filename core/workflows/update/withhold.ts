import { withoutColumns } from '../../formats/construction';
import { Notices } from '../../formats/problems';
import type { Notice } from '../../formats/report';
import { findAttribute, type Network } from '../../graph/network';
import type { Monitor } from '../../monitor';
import { columnsHolding } from '../copies';

/** What is to be estimated: a column, or labels that may have been copied from one. */
export interface Outcome {
  readonly column?: string;
  readonly labels?: readonly { id: string; label?: number | string }[];
}

const LEAST_AGREEMENT = 0.9;

/** The network with its edges made again, if Sonde made them from the outcome. Near nodes would be alike by design. */
export function withholdOutcome(
  network: Network,
  { column, labels = [] }: Outcome,
  monitor: Monitor,
): { network: Network; notices: Notice[] } | undefined {
  const used = network.construction?.columns ?? [];
  const named = findAttribute(network, column ?? '')?.name;
  const others = used.filter((name) => !network.coordinates?.columns?.includes(name));
  const copied = columnsHolding(
    network,
    others.map((name) => findAttribute(network, name)!),
    labels,
    LEAST_AGREEMENT,
  );
  const withheld = used.filter((name) => name === named || copied.some((copy) => copy.name === name));
  if (withheld.length === 0) return undefined;
  const notices = new Notices('The project');
  return { network: withoutColumns(network, withheld, notices, monitor), notices: notices.list };
}
