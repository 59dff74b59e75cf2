import { timeOfNumber, timesOf } from '../../dates';
import { parseNumber } from '../../number-text';
import { formatCount } from '../../numbers';
import { limits } from '../limits';
import { meansMissing } from '../numbers';
import { Lines, tooLarge } from '../problems';
import { columnTitle, quote, quoteSome, type Roles } from '../report';
import { isNumericColumn, isRowNumberColumn, numberColumn } from './columns';
import { namesId, suggests } from './names';
import { rowOf, type Table } from './table';

/** The distinct texts in order of appearance, and each row's place among them. */
export function numbered(texts: readonly string[]): { distinct: string[]; places: Int32Array } {
  const known = new Map<string, number>();
  const places = Int32Array.from(texts, (text) => known.get(text) ?? known.set(text, known.size).size - 1);
  return { distinct: [...known.keys()], places };
}

/** How many different rows the columns make. */
export function countDistinct(first: readonly string[], ...others: (readonly string[])[]): number {
  const keys = Float64Array.from(numbered(first).places);
  for (const { distinct, places } of others.map(numbered))
    places.forEach((place, row) => (keys[row] = keys[row] * distinct.length + place));
  return keys.sort().filter((key, at) => key !== keys[at - 1]).length;
}

/** Each site's first value, and how many rows have another. */
export function bySite(sites: Int32Array, cells: readonly string[]): { firsts: string[]; differing: number } {
  const firsts: string[] = [];
  const differing = cells.filter((cell, row) => !meansMissing(cell) && (firsts[sites[row]] ??= cell) !== cell).length;
  return { firsts, differing };
}

export interface Sites {
  /** One row a site, with its first value in each column. */
  readonly table: Table;
  readonly ids: readonly string[];
  readonly varying: readonly number[];
  readonly series: readonly { name: string; values: Float64Array }[];
}

/**
 * Spreads the numbers that vary within a site into a column for each time, in order of time. Where a site has several
 * rows at a time, columns such as "hour" and "pollutant" may tell them apart. Readings that still coincide are averaged.
 * @param exact keeps every time, though the sites do not share them
 */
export function spreadReadings(
  table: Table,
  siteIds: readonly string[],
  { unused, ...roles }: Roles,
  exact: boolean,
): Sites {
  const { notices, lines, columns, header, badRows } = table;
  const { distinct: ids, places: sites } = numbered(siteIds);
  const fixed = columns.map((cells) => bySite(sites, cells));
  const varying = [...columns.keys()].filter(
    (at) => fixed[at].differing > 0 && ![...Object.values(roles), ...unused!].includes(at),
  );
  const isWorded = (at: number): boolean => !isNumericColumn(table, at);
  const isPartOfTime = (at: number): boolean => suggests(header[at], isWorded(at) ? 'time' : 'calendar');
  const measured = varying.filter(
    (at) => !isWorded(at) && !isPartOfTime(at) && !isRowNumberColumn(table, at) && !namesId(header[at]),
  );
  const stamps = exact ? columns[roles.time!] : sharedTimes(table, siteIds, roles.time!);
  const telling: number[] = [];
  const readingsBy = (parts: number[]): number => countDistinct(siteIds, stamps, ...parts.map((at) => columns[at]));
  for (const at of varying.filter((at) => isWorded(at) || isPartOfTime(at)))
    if (readingsBy([...telling, at]) > 1.2 * readingsBy(telling)) telling.push(at);
  const dropped = varying.filter((at) => isWorded(at) && !telling.includes(at)).map((at) => columnTitle(table, at));
  if (dropped.length > 0)
    notices.warn(`Left out ${quoteSome(dropped)}, whose text differs from one reading of a site to the next.`);

  const [kinds, parts] = [false, true].map((dates) => telling.filter((at) => isPartOfTime(at) === dates));
  const naming = [...kinds.map((at) => columns[at]), stamps, ...parts.map((at) => columns[at])];
  const slots = numbered(
    telling.length > 0 ? lines.map((_, row) => naming.map((cells) => cells[row]).join(' ')) : stamps,
  );
  const width = slots.distinct.length * measured.length;
  if (width > limits.columns || width * ids.length > limits.attributeCells)
    throw tooLarge(table.file, `The readings would fill ${formatCount(width, 'column')}`);
  const slotStamps = bySite(slots.places, stamps).firsts;
  const dates = timesOf(Array.from(slotStamps, (stamp = '') => stamp)).map((date, slot) =>
    Number.isNaN(date) ? parseNumber(slotStamps[slot] ?? '') : date,
  );
  const order = [...dates.keys()].filter((slot) => slotStamps[slot] !== undefined);
  if (order.every((slot) => Number.isFinite(dates[slot]))) order.sort((a, b) => dates[a] - dates[b]);
  stamps.forEach((stamp, row) => meansMissing(stamp) && badRows.add(rowOf(table, row), 'The reading has no time.'));

  const averaged = new Lines();
  const series = measured
    .map((at) => ({ at, readings: numberColumn(table, at) }))
    .flatMap(({ at, readings }) => {
      const [sums, counts] = [0, 1].map(() => new Float64Array(dates.length * ids.length));
      readings.forEach((reading, row) => {
        if (Number.isNaN(reading) || badRows.lines.has(lines[row])) return;
        const cell = slots.places[row] * ids.length + sites[row];
        sums[cell] += reading;
        if (++counts[cell] > 1) averaged.add(lines[row]);
      });
      const means = sums.map((sum, cell) => sum / counts[cell]);
      const title = kinds.length === 0 || measured.length > 1 ? `${columnTitle(table, at)} ` : '';
      return order.map((slot) => ({
        name: title + slots.distinct[slot],
        values: means.subarray(slot * ids.length, (slot + 1) * ids.length),
      }));
    });
  notices.warn('Readings of one site at one time were averaged.', averaged);
  const counts = `${formatCount(ids.length, 'site')}, with ${formatCount(series.length, 'column')}`;
  notices.note(`Read the rows as readings at ${counts} for the times in ${quote(columnTitle(table, roles.time!))}.`);
  const siteLines: number[] = [];
  lines.forEach((line, row) => badRows.lines.has(line) || (siteLines[sites[row]] ??= line));
  const cells = fixed.map(({ firsts }) => ids.map((_, site) => firsts[site] ?? ''));
  return {
    table: { ...table, columns: cells, lines: ids.map((_, site) => siteLines[site] ?? 0) },
    ids,
    varying,
    series,
  };
}

/** How much of a time such as 2001-01-31T09:30 each period keeps. */
const PERIODS = { minute: 16, hour: 13, day: 10, month: 7, year: 4 };

/** Sites that were read at different times have nothing to compare. Times are then cut to a period that most sites have. */
function sharedTimes(table: Table, siteIds: readonly string[], column: number): readonly string[] {
  const stamps = table.columns[column];
  const siteCount = countDistinct(siteIds);
  const sitesAtEach = (times: readonly string[]): number => countDistinct(siteIds, times) / countDistinct(times);
  if (sitesAtEach(stamps) > Math.max(1.3, 0.15 * siteCount)) return stamps;
  const times = timesOf(stamps).map((time, row) => (Number.isNaN(time) ? timeOfNumber(Number(stamps[row])) : time));
  const written = Array.from(times, (time, row) => (Number.isNaN(time) ? stamps[row] : new Date(time).toJSON()));
  for (const [period, length] of Object.entries(PERIODS)) {
    const cut = written.map((text, row) => (Number.isNaN(times[row]) ? text : text.slice(0, length)));
    if (sitesAtEach(cut) <= Math.max(1.3, 0.5 * siteCount)) continue;
    const waysOut = [{ label: 'keep each time apart', options: { timeColumn: columnTitle(table, column) } }];
    table.notices.warn(
      `The sites were read at different times, so there is a column for each ${period}.`,
      undefined,
      waysOut,
    );
    return cut;
  }
  return stamps;
}
