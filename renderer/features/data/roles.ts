import {
  columnTitle,
  edgeRoles,
  nodeRoles,
  nodeTableKeys,
  roleTitles,
  type ImportRequest,
  type Role,
  type TableReading,
  type Understanding,
} from '../../../core/contract/data';

export type ColumnRole = Role | 'attribute' | 'unused';

/** A table as its preview shows it. The layout is absent while Sonde cannot tell what the rows are. */
export interface Previewed {
  readonly table: TableReading;
  readonly layout: Understanding['layout'];
  readonly ofNodes?: boolean;
}

const titles: Record<ColumnRole, string> = { ...roleTitles, attribute: 'Attribute', unused: 'Unused' };
const PLACES: ColumnRole[] = ['latitude', 'longitude', 'x', 'y', 'geometry'];
const isEdgeRole = (role: ColumnRole): boolean => role !== 'time' && edgeRoles.some((own) => own === role);

/** Empty for a layout whose columns have no roles. */
export function roleChoices({ layout }: Previewed): { value: ColumnRole; label: string }[] {
  const ofNodes: ColumnRole[] = [...nodeRoles, 'attribute'];
  const roles = { edges: edgeRoles, points: ofNodes, unknown: new Set([...edgeRoles, ...ofNodes]) };
  if (layout === 'matrix' || layout === 'lists') return [];
  return [...roles[layout ?? 'unknown'], 'unused' as const].map((value) => ({ value, label: titles[value] }));
}

export function roleOfColumn({ table, layout }: Previewed, column: number): ColumnRole {
  const { unused, ...roles } = table.roles ?? {};
  const role = (Object.keys(roles) as Role[]).find((key) => roles[key] === column);
  return role ?? (layout === 'points' && !unused?.includes(column) ? 'attribute' : 'unused');
}

/** The change of options that gives a column a role. */
export function assignRole(shown: Previewed, request: ImportRequest, column: number, role: ColumnRole): ImportRequest {
  const { table, ofNodes, layout } = shown;
  const own = (key: string): keyof ImportRequest =>
    ((ofNodes && nodeTableKeys[key as keyof typeof nodeTableKeys]) || key) as keyof ImportRequest;
  // A name survives a newer version whose columns have moved, so it is used wherever it is unambiguous.
  const nameOf = (at?: number): string | undefined =>
    at === undefined
      ? undefined
      : table.header.indexOf(table.header[at]) === at
        ? columnTitle(table, at)
        : `Column ${at + 1}`;
  const [name, former] = [nameOf(column), roleOfColumn(shown, column)];
  const changes: Record<string, unknown> = {};
  for (const listed of layout === 'points' ? ['unused', 'attribute'] : ['unused']) {
    const others = ((request[own(`${listed}Columns`)] ?? []) as string[]).filter((other) => other !== name);
    const names = role === listed ? [...others, name] : others;
    changes[own(`${listed}Columns`)] = names.length > 0 ? names : undefined;
  }
  if (former in roleTitles) changes[own(`${former}Column`)] = undefined;
  if (role in roleTitles) changes[own(`${role}Column`)] = name;
  if (role === 'source' || role === 'target') {
    const other = role === 'source' ? 'target' : 'source';
    const kept = former === other ? table.roles?.[role] : table.roles?.[other];
    if (kept !== undefined) changes[`${other}Column`] = nameOf(kept);
  }
  if (role === 'weight' || former === 'weight') changes.weights = undefined;
  if (layout === 'points' && !ofNodes) {
    // The list may be keeping a column of answers out of the graph, so only coordinates supersede it.
    const near = request.neighbourColumns?.filter((other) => other !== name || role === 'attribute');
    changes.neighbourColumns = near?.length && !PLACES.includes(role) ? near : undefined;
  }
  if (!layout && role !== 'time' && role !== 'unused') changes.layout = isEdgeRole(role) ? 'edges' : 'points';
  return changes;
}
