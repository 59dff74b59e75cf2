import { columnKind, type ColumnKind } from '../features/columns';
import { findAttribute, requireAttribute, type Attribute, type Network } from '../graph/network';
import { parseCondition } from '../project/planning/columns';
import { nodeRoles } from '../project/planning/options';
import type { Question } from '../project/question';
import { ALL_ATTRIBUTES } from '../model/settings';
import { roleByName } from '../project/column-names';

type Asked = Pick<Question, 'settings' | 'plan' | 'label' | 'outcomeColumns'>;

export interface UsableColumn {
  name: string;
  kind: ColumnKind;
  /** What else the column is for, which keeps it out of `all`. */
  role?: string;
  used: boolean;
}

/** The columns that a question's model could use. Its answers and its truth are never among them. */
export function usableColumns(question: Asked, network: Network): UsableColumn[] {
  const named = question.settings.attributes ?? [];
  const chosen = new Set(named.map((name) => findAttribute(network, name)));
  const outcomes = new Set(
    [...(question.outcomeColumns ?? []), question.label.practice?.column ?? ''].map((name) =>
      findAttribute(network, name),
    ),
  );
  const roles = rolesOf(question, network);
  return network.attributes.flatMap((attribute) => {
    const { name } = attribute;
    const kind =
      outcomes.has(attribute) || network.coordinates?.columns?.includes(name) ? undefined : kindOf(attribute);
    if (!kind) return [];
    const role = roles.get(attribute) ?? roleByName(name);
    return { name, kind, role, used: chosen.has(attribute) || (named.includes(ALL_ATTRIBUTES) && !role) };
  });
}

/** The question's settings, with the attributes that its model really uses. */
export function modelSettingsOf(question: Asked, network: Network): Question['settings'] {
  const { attributes, ...settings } = question.settings;
  const used = attributes?.length ? usableColumns(question, network).filter((column) => column.used) : [];
  return used.length > 0 ? { ...settings, attributes: used.map(({ name }) => name) } : settings;
}

/** Refuses a newly named column that the table lacks. One that a newer table has lost is only left out. */
export function checkAttributes(names: readonly string[] = [], { settings }: Asked, network: Network): void {
  for (const name of names)
    if (name !== ALL_ATTRIBUTES && !settings.attributes?.includes(name)) requireAttribute(network, name);
}

/** Marks columns as holding the question's answers or its truth. */
export function markOutcomeColumns(draft: Question, names: readonly string[]): void {
  const fresh = names.filter((name) => !draft.outcomeColumns?.includes(name));
  if (fresh.length > 0) draft.outcomeColumns = [...(draft.outcomeColumns ?? []), ...fresh];
}

function rolesOf({ plan: { constraints, measurements } }: Asked, network: Network): Map<Attribute | undefined, string> {
  const conditions = nodeRoles.flatMap((role) => constraints[`${role}Where`] ?? []);
  const roles: [string | undefined, string][] = [
    ...conditions.map((condition): [string, string] => [parseCondition(network, condition).column, 'a constraint']),
    [constraints.costColumn, 'cost'],
    [constraints.importanceColumn, 'importance'],
    [constraints.noiseColumn, 'noise'],
    [measurements?.kind === 'groups' ? measurements.column : undefined, 'groups'],
  ];
  return new Map(roles.flatMap(([name, role]) => (name ? [[findAttribute(network, name), role]] : [])));
}

const kinds = new WeakMap<Attribute, ColumnKind | undefined>();

function kindOf(attribute: Attribute): ColumnKind | undefined {
  if (!kinds.has(attribute)) kinds.set(attribute, columnKind(attribute));
  return kinds.get(attribute);
}
