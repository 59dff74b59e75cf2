import { SondeError } from '../../errors';
import { idTable, type Network } from '../../graph/network';
import { nodesWhere, positiveColumn } from '../../project/planning/columns';
import type { Constraints, NodeRole } from '../../project/planning/options';
import type { Sampler } from '../../sampling/sampler';

/** A question's constraints by node index. An array is absent when nothing constrains it. */
export interface NodeConstraints {
  /** 0 for forbidden nodes, and for those outside the type that the question is about. */
  allowed?: Uint8Array;
  /** 1 for the nodes of that type, which are the only ones to score. */
  scored?: Uint8Array;
  required: number[];
  /** Measured already, with or without a known value. */
  observed: number[];
  costs?: Float64Array;
  spendingCap?: number;
  /** 0 outside `scored`. */
  importances?: Float64Array;
  noise?: Float64Array;
}

/** The listed nodes in their order, then those that meet the condition. Ids that a newer graph has lost are left out. */
export function nodesInRole(constraints: Constraints, role: NodeRole, network: Network): number[] {
  const condition = constraints[`${role}Where`];
  const listed = constraints[role].flatMap((id) => idTable(network).get(id) ?? []);
  return [...new Set([...listed, ...(condition ? nodesWhere(network, condition) : [])])];
}

export function resolveConstraints(constraints: Constraints, network: Network): NodeConstraints {
  const { only, costColumn, spendingCap, importanceColumn, noiseColumn } = constraints;
  const size = network.ids.length;
  const forbidden = nodesInRole(constraints, 'forbid', network);
  const observed = nodesInRole(constraints, 'observed', network);
  const scored = only ? maskOf(size, nodesWhere(network, only)) : undefined;
  const allowed = scored?.slice() ?? (forbidden.length > 0 ? new Uint8Array(size).fill(1) : undefined);
  for (const node of forbidden) allowed![node] = 0;
  const isObserved = maskOf(size, observed);
  const isAllowed = (node: number): boolean => allowed?.[node] !== 0;

  const required = nodesInRole(constraints, 'require', network);
  const barred = required.find((node) => !isAllowed(node));
  if (barred !== undefined) {
    const cause = scored?.[barred] === 0 ? `not among the nodes where ${only}` : 'forbidden';
    throw new SondeError(
      'invalid-input',
      `Node "${network.ids[barred]}" is required, but it is ${cause}. Lift one of the two.`,
    );
  }
  if (spendingCap !== undefined && !costColumn) {
    throw new SondeError('invalid-input', 'A spending cap needs costs. Name the column that holds them.');
  }

  const column = (name: string | undefined, rule: Parameters<typeof positiveColumn>[2]): Float64Array | undefined =>
    name ? positiveColumn(network, name, rule) : undefined;
  const costs = column(costColumn, { meaning: 'cost', matters: (node) => isAllowed(node) && !isObserved[node] });
  const noise = column(noiseColumn, { meaning: 'noise', matters: (node) => isAllowed(node) || isObserved[node] > 0 });
  const weights = column(importanceColumn, {
    meaning: 'importance',
    zeroAllowed: true,
    matters: (node) => scored?.[node] !== 0,
  });
  const importances = scored ? Float64Array.from(scored, (inside, node) => inside * (weights?.[node] ?? 1)) : weights;
  if (importances?.every((importance) => importance === 0)) {
    throw new SondeError(
      'invalid-input',
      'No node counts toward the score. Check the importances and the type of node.',
    );
  }
  return { allowed, scored, required, observed, costs, spendingCap, importances, noise };
}

/** Names the columns that were set and that a method has no way to use. */
export function describeIgnored({ title, honours }: Sampler, constraints: Constraints): string | undefined {
  const { costColumn, spendingCap, importanceColumn, noiseColumn } = constraints;
  const columns = { costs: spendingCap && costColumn, importances: importanceColumn, noise: noiseColumn };
  const ignored = (['costs', 'importances', 'noise'] as const).flatMap((constraint) =>
    columns[constraint] && !honours.includes(constraint) ? `the ${constraint} in "${columns[constraint]}"` : [],
  );
  return ignored.length > 0 ? `The method "${title}" does not rank nodes by ${ignored.join(' or ')}.` : undefined;
}

function maskOf(size: number, nodes: readonly number[]): Uint8Array {
  const mask = new Uint8Array(size);
  for (const node of nodes) mask[node] = 1;
  return mask;
}
