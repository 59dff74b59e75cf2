import { goals } from '../../../core/contract';
import { checksSaved, finalScore, type MethodResult, type SavedComparison } from '../../../core/contract/evaluate';
import { formatNumber, formatPercent, type TableColumn } from '../../ui';

type Method = MethodResult<string>;
type Cells = readonly (string | number)[];

interface DetailTable {
  title: string;
  columns: TableColumn<Cells>[];
  rows: Cells[];
}

/** One row a method, at the largest budget. A column that no method has a figure for is left out. */
export function methodColumns({ goal, methods }: SavedComparison): TableColumn<Method>[] {
  const spreadOf = ({ draws, points }: Method): number | undefined => (draws > 1 ? points.at(-1)!.spread : undefined);
  const figure = (
    title: string,
    value: (method: Method) => number | undefined,
    format: (figure: number, method: Method) => string,
  ): TableColumn<Method> => ({
    title,
    value,
    text: (method) => (value(method) === undefined ? '–' : format(value(method)!, method)),
  });
  const limited = methods.some(({ points }) => points.at(-1)!.checks < points.at(-1)!.budget);
  return [
    { title: 'Method', value: ({ title, exact }: Method) => (exact ? title : `${title}, estimated`) },
    figure(goals[goal].score.title, finalScore, (score) => goals[goal].score.format(score)),
    figure('Spread', spreadOf, (spread) => `± ${goals[goal].score.format(spread)}`),
    figure(
      'Checks made',
      ({ points }) => (limited ? points.at(-1)!.checks : undefined),
      (checks) => formatNumber(checks),
    ),
    figure('Checks saved', checksSaved, (saved, { saving }) => `${formatNumber(saved)}${saving!.atMost ? '+' : ''}`),
    figure('Calibration error', ({ calibrationError }) => calibrationError, formatPercent),
    figure('Inside 90% interval', ({ coverage }) => coverage, formatPercent),
  ].filter((column) => methods.some((method) => column.value(method) !== undefined));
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
