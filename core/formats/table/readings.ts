import { timesOf } from '../../dates';
import { parseNumber } from '../../number-text';
import { formatCount } from '../../numbers';
import { limits } from '../limits';
import { meansMissing } from '../numbers';
import { Lines, tooLarge } from '../problems';
import { quote, quoteSome } from '../report';
import { columnTitle, isNumericColumn, numberColumn } from './columns';
import { rowOf, type Table } from './table';

/** Whether each row has the same cell as its site's other rows, or none. */
export function isConstant(sites: readonly string[], cells: readonly string[]): boolean {
  const known = new Map<string, string>();
  return cells.every((cell, row) => {
    if (!meansMissing(cell) && !known.has(sites[row])) known.set(sites[row], cell);
    return meansMissing(cell) || known.get(sites[row]) === cell;
  });
}

export interface Series {
  readonly name: string;
  readonly numeric: boolean;
  /** By site. */
  readonly cells: Map<string, string>;
}

/**
 * Spreads the columns that vary within a site into one for each time, in order of time. Where a site has several rows
 * at a time, a column such as "pollutant" may tell them apart. Readings that still coincide are averaged.
 */
export function spreadReadings(table: Table, sites: readonly string[], time: number, varying: number[]): Series[] {
  const { notices, lines } = table;
  const rows = [...lines.keys()].filter((row) => sites[row] !== '' && !table.badRows.lines.has(lines[row]));
  const countOf = (key: (row: number) => string): number =>
    new Set(rows.map((row) => `${sites[row]}\n${key(row)}`)).size;
  const stamps = table.columns[time];
  const slots = countOf((row) => stamps[row]);
  const kind = varying.find(
    (column) =>
      !isNumericColumn(table, column) &&
      countOf((row) => `${stamps[row]}\n${table.columns[column][row]}`) > 1.2 * slots,
  );
  const measured = varying.filter((column) => isNumericColumn(table, column) || varying.length === 1);
  const dropped = varying.filter((column) => column !== kind && !measured.includes(column));
  if (dropped.length > 0) {
    const titles = quoteSome(dropped.map((column) => columnTitle(table, column)));
    notices.warn(`Left out ${titles}, whose text differs from one reading of a site to the next.`);
  }

  const dates = timesOf(stamps).map((date, row) => (Number.isNaN(date) ? parseNumber(stamps[row]) : date));
  if (!rows.some((row) => stamps[row] !== '' && Number.isNaN(dates[row])))
    rows.sort((a, b) => (dates[a] || 0) - (dates[b] || 0));
  const [series, repeats] = [new Map<string, Series>(), new Map<string, number>()];
  const averaged = new Lines();
  for (const column of measured) {
    const values = isNumericColumn(table, column) ? numberColumn(table, column) : undefined;
    for (const row of rows) {
      const text = values ? String(values[row]) : table.columns[column][row];
      if (meansMissing(text)) continue;
      if (stamps[row] === '') table.badRows.add(rowOf(table, row), 'The reading has no time.');
      const parts = [
        table.columns[kind ?? -1]?.[row],
        (kind === undefined || measured.length > 1) && columnTitle(table, column),
      ];
      const name = [...parts, stamps[row]].filter(Boolean).join(' ');
      if (table.badRows.lines.has(lines[row])) continue;
      if (!series.has(name)) series.set(name, { name, numeric: values !== undefined, cells: new Map() });
      if (series.size > limits.columns)
        throw tooLarge(table.file, `There are more than ${formatCount(limits.columns, 'time')} of reading`);
      const [{ cells }, site] = [series.get(name)!, sites[row]];
      if (!cells.has(site)) cells.set(site, text);
      else if (values) {
        const count = (repeats.get(`${site} ${name}`) ?? 1) + 1;
        repeats.set(`${site} ${name}`, count);
        cells.set(site, String(Number(cells.get(site)) + (values[row] - Number(cells.get(site))) / count));
        averaged.add(lines[row]);
      }
    }
  }
  notices.warn('Readings of one site at one time were averaged.', averaged);
  const counts = `${formatCount(
    countOf(() => ''),
    'site',
  )}, with ${formatCount(series.size, 'column')}`;
  notices.note(`Read the rows as readings at ${counts} for the times in ${quote(columnTitle(table, time))}.`);
  return [...series.values()];
}
