import type { Roles } from '../../formats/report';
import type { MigrationStep } from './step';

/** Format 1 kept the roles of both tables in one place: the id's was in the node table, if there was one. */
export const moveColumnRoles: MigrationStep = ({ data: { source } }) => {
  if (!source) return;
  const report: typeof source.report & { roles?: Roles } = source.report;
  const { id, ...ofEdges } = report.roles ?? {};
  if (report.table) report.table.roles = report.nodeTable ? ofEdges : { ...ofEdges, id };
  if (report.nodeTable) report.nodeTable.roles = { id };
  delete report.roles;
};
