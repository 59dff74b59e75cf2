import { goals } from '../../../core/contract';
import { methodColumns, type MethodResult, type SavedComparison } from '../../../core/contract/evaluate';
import { type TableColumn } from '../../ui';

type Method = MethodResult<string>;
type Cells = readonly (string | number)[];

interface DetailTable {
  title: string;
  columns: TableColumn<Cells>[];
  rows: Cells[];
}

/** One row a method, at the largest budget. */
export function methodTable(comparison: SavedComparison): TableColumn<Method>[] {
  return [
    { title: 'Method', value: ({ title, exact }) => (exact ? title : `${title}, estimated`) },
    ...methodColumns(comparison).map((column) => ({ ...column, text: (row: Method) => column.text(row) ?? '–' })),
  ];
}

/** The numbers behind each chart. */
export function detailTables({ goal, methods, classes, overlap }: SavedComparison, method: Method): DetailTable[] {
  const table = (title: string, header: readonly string[], rows?: Cells[]): DetailTable[] =>
    rows ? [{ title, rows, columns: header.map((name, at) => ({ title: name, value: (row) => row[at] })) }] : [];
  return [
    ...table(
      'Scores',
      ['Method', 'Budget', goals[goal].score.title, 'Spread', 'Checks made'],
      methods.flatMap(({ title, points }) =>
        points.map(({ budget, score, spread, checks }) => [title, budget, score, spread, checks]),
      ),
    ),
    ...table(
      `Confusion of ${method.title}`,
      ['True class', ...classes],
      method.confusion?.map((counts, row) => [classes[row], ...counts]),
    ),
    ...table(
      `Calibration of ${method.title}`,
      ['Stated probability', 'Share that was right', 'Nodes'],
      method.calibration?.map(({ confidence, accuracy, count }) => [confidence, accuracy, count]),
    ),
    ...table(
      'Overlap',
      ['Method', ...overlap.titles],
      overlap.shares.map((shares, row) => [overlap.titles[row], ...shares]),
    ),
    ...table(
      `Picks of ${method.title}`,
      ['Rank', 'Id'],
      method.picks.map((id, at) => [at + 1, id]),
    ),
  ];
}
