import { timesOf } from '../../dates';
import { parseNumber } from '../../number-text';
import { formatCount } from '../../numbers';
import { limits } from '../limits';
import { meansMissing } from '../numbers';
import { Lines, tooLarge } from '../problems';
import { columnTitle, quote, quoteSome, type Roles } from '../report';
import { isNumericColumn, numberColumn } from './columns';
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
 * rows at a time, a column such as "pollutant" may tell them apart. Readings that still coincide are averaged.
 */
export function spreadReadings(table: Table, siteIds: readonly string[], { unused, ...roles }: Roles): Sites {
  const { notices, lines, columns, badRows } = table;
  const { distinct: ids, places: sites } = numbered(siteIds);
  const fixed = columns.map((cells) => bySite(sites, cells));
  const varying = [...columns.keys()].filter(
    (at) => fixed[at].differing > 0 && ![...Object.values(roles), ...unused!].includes(at),
  );
  const [measured, worded] = [true, false].map((numeric) =>
    varying.filter((at) => isNumericColumn(table, at) === numeric),
  );
  const stamps = columns[roles.time!];
  const slotsOf = (kind: number): string[] => stamps.map((stamp, row) => `${columns[kind][row]} ${stamp}`);
  const kind = worded.find((at) => countDistinct(siteIds, stamps, columns[at]) > 1.2 * countDistinct(siteIds, stamps));
  const dropped = worded.filter((at) => at !== kind).map((at) => columnTitle(table, at));
  if (dropped.length > 0)
    notices.warn(`Left out ${quoteSome(dropped)}, whose text differs from one reading of a site to the next.`);

  const slots = numbered(kind === undefined ? stamps : slotsOf(kind));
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
      const title = kind === undefined || measured.length > 1 ? `${columnTitle(table, at)} ` : '';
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
