import { isRowNumberColumn } from '../../formats/table/columns';
import type { Roles } from '../../formats/report';
import type { MigrationStep } from './step';

/** Format 1 did not say that a table's ids were only its row numbers, but it kept how the table was read. */
export const markRowNumbers: MigrationStep = ({ data: { source } }) => {
  if (source?.report.layout !== 'points') return;
  const { table, roles } = source.report as typeof source.report & { roles: Roles };
  if (roles.id === undefined || (!source.options.idColumn && isRowNumberColumn(table!, roles.id))) {
    Object.assign(source.report, { numbered: true });
  }
};
