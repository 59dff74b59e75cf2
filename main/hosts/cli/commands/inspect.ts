import {
  columnTitle,
  describeNotice,
  quoteSome,
  roleTitles,
  type Role,
  type GraphSummary,
  type ImportReport,
  type TableReading,
} from '../../../../core/contract/data';
import { defineCommand } from '../command';
import { table, type Cell } from '../table';

export default defineCommand({
  graph: 'read',
  async run({ service, project, chunk, graph, output }) {
    const { summary, labels, stranded } = await service.data.inspect();
    const { document } = project();
    const { ids, attributes, coordinates } = await chunk(document.network);
    const report = document.data.source?.report;
    const notes = (report?.notices ?? [])
      .filter(({ level }) => level === 'note' || graph.isProject)
      .map((notice) => describeNotice(notice, { flags: !graph.isProject }));
    const { nodes, edges, components, totalWeight, largestComponent, isolated } = summary;
    const result = {
      nodes,
      edges,
      components,
      totalWeight,
      ids,
      warnings: graph.warnings,
      ...(graph.isProject && { labels, strandedLabels: stranded }),
      largestComponent,
      isolated,
      format: report?.format,
      weight: report?.weight,
      roles: rolesOf(report?.table),
      nodeRoles: rolesOf(report?.nodeTable),
      mergeRule: report?.mergeRule,
      notes,
      attributes: attributes.map(({ name, kind }) => ({ name, kind })),
    };
    output.result(result, () => {
      const rows: [string, Cell][] = [
        ...counts(summary),
        ['First ids', quoteSome(ids)],
        ['Attributes', attributes.map(({ name, kind }) => `${name} (${kind})`).join(', ')],
        ['Positions', coordinates && (coordinates.geographic ? 'longitude and latitude' : 'x and y')],
        ['Labels', graph.isProject ? labels : undefined],
        [
          'Labels without a node',
          quoteSome(
            stranded.map(({ id }) => id),
            20,
          ),
        ],
        ...(report ? reading(report) : []),
      ];
      const facts = table(
        [],
        rows.filter(([, value]) => value !== undefined && value !== ''),
      );
      return notes.length > 0
        ? `${facts}\n\n${table(
            [],
            notes.map((note) => [note]),
          )}`
        : facts;
    });
  },
});

function counts(summary: GraphSummary): [string, Cell][] {
  const several = summary.components > 1;
  return [
    ['Nodes', summary.nodes],
    ['Edges', summary.edges],
    ['Components', summary.components],
    ['Nodes in the largest', several ? summary.largestComponent : undefined],
    ['Isolated nodes', several ? summary.isolated : undefined],
    ['Total weight', summary.totalWeight],
  ];
}

function reading({ format, table, nodeTable, weight, mergeRule, layout }: ImportReport): [string, Cell][] {
  const columns = (source?: TableReading): [string, Cell][] =>
    Object.entries(rolesOf(source) ?? {}).flatMap(([role, name]) =>
      role === 'weight' ? [] : [[`${roleTitles[role as Role]} column`, name]],
    );
  return [
    ['Format', table ? `${format}: ${dialect(table)}` : format],
    ...columns(table),
    ['Weight', layout === 'points' ? undefined : (weight ?? 'none')],
    ['Repeated edges', mergeRule],
    ['Node table', nodeTable && dialect(nodeTable)],
    ...columns(nodeTable),
  ];
}

/** The column that has each role, by name. */
function rolesOf(table?: TableReading): Partial<Record<Role, string>> | undefined {
  const roles = Object.entries(table?.roles ?? {}).filter(([, column]) => typeof column === 'number');
  return table && Object.fromEntries(roles.map(([role, column]) => [role, columnTitle(table, column as number)]));
}

function dialect({ sheet, separator, encoding, headerRow }: TableReading): string {
  const form = sheet === undefined ? `${separator}-separated, ${encoding}` : `sheet "${sheet}"`;
  return `${form}, ${headerRow > 0 ? `header on line ${headerRow}` : 'no header'}`;
}
