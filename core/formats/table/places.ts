import { meansMissing } from '../numbers';
import { columnTitle, quote, type Roles } from '../report';
import { numberColumn } from './columns';
import { rowOf, type Table } from './table';

const WKT = /^(?:SRID=\d+;)?(?:MULTI)?(?:POINT|LINESTRING|POLYGON) ?Z?M? ?\(/i;
const LATITUDE_FIRST = /^\(?(\d.{0,20}[NS]|-?\d\d?\.\d+)[,; ] ?(\d.{0,20}[EW]|-?\d{1,3}\.\d+)\)?$/;
const PART = String.raw`(\d{1,3}(?:[.,]\d+)?)`;
const ANGLE = new RegExp(
  `^([-−+NSEW])? ?${PART} ?[°º˚d: ]?(?: ?\\b${PART} ?['′’m: ]?(?: ?\\b${PART} ?(?:["″”]|''|′′)?)?)? ?([NSEW])?$`,
  'i',
);

/** The x and y that one cell gives: as latitude and longitude, or as WKT, where a shape stands at the mean of its points. */
export function parsePlace(text: string): number[] | undefined {
  const points = WKT.test(text)
    ? [...new Set(text.match(/(?<=[(,] ?)[^(), ]+ [^(), ]+/g))].map((point) => point.split(' ').map(Number))
    : [LATITUDE_FIRST.exec(text)?.slice(1).reverse().map(parseAngle) ?? []];
  const place = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
  return place.every(Number.isFinite) ? place : undefined;
}

/** 50°30'N, W 6 15 30 and the like in degrees, and NaN for any other text. */
export function parseAngle(text: string): number {
  const [, before = '', degrees, minutes = '0', seconds = '0', after = ''] = ANGLE.exec(text) ?? [];
  if (degrees === undefined) return NaN;
  const [whole, sixtieths, rest] = [degrees, minutes, seconds].map((part) => Number(part.replace(',', '.')));
  if (sixtieths >= 60 || rest > 60) return NaN;
  return (/[-−SW]/i.test(before + after) ? -1 : 1) * (whole + sixtieths / 60 + rest / 3600);
}

/** Each row's position as it is written, or nothing if the table has none. */
export function positionsOf({ columns }: Table, { latitude, longitude, x, y, geometry }: Roles): readonly string[] {
  const [first = [], second] = [latitude, longitude, x, y, geometry].flatMap((at) =>
    at === undefined ? [] : [columns[at]],
  );
  return second ? first.map((cell, row) => (meansMissing(cell) ? '' : `${cell} ${second[row]}`)) : first;
}

export interface Places {
  /** The attributes for x and y, each with the column whose place it takes. */
  readonly axes: readonly { name: string; column?: number; values: Float64Array }[];
  readonly geographic: boolean;
}

/** The position of each row, however it is written. A row with an impossible one is a bad row. */
export function readPlaces(table: Table, { longitude, latitude, x, y, geometry }: Roles): Places | undefined {
  const axis = (column: number, values = numberColumn(table, column)): Places['axes'][number] => {
    return { name: columnTitle(table, column), column, values };
  };
  if (longitude !== undefined && latitude !== undefined) {
    const axes = [axis(longitude, degreesIn(table, longitude)), axis(latitude, degreesIn(table, latitude))];
    const beyond = axes.map(({ values }, at) => [...values.keys()].filter((row) => Math.abs(values[row]) > LIMITS[at]));
    // Projected coordinates are often left under these names.
    if (beyond.every((rows) => 2 * rows.length > table.lines.length)) return { axes, geographic: false };
    axes.forEach(({ name, values }, at) => {
      const fault = `is out of range for ${quote(name)}. Give degrees, and check that the columns are not swapped.`;
      for (const row of beyond[at]) table.badRows.add(rowOf(table, row), `${values[row]} ${fault}`);
    });
    return { axes, geographic: true };
  }
  if (x !== undefined && y !== undefined) return { axes: [axis(x), axis(y)], geographic: false };
  return geometry === undefined ? undefined : readPoints(table, geometry);
}

const LIMITS = [360, 90];

function degreesIn(table: Table, column: number): Float64Array {
  const notation = (text: string): number => (/[^-+\d.,e]|e$|^e/i.test(text) ? parseAngle(text) : NaN);
  const degrees = numberColumn(table, column, { notation });
  return /(°|deg\w*) ?[WS]\b/.test(table.header[column]) ? degrees.map((angle) => -Math.abs(angle)) : degrees;
}

function readPoints(table: Table, column: number): Places {
  const [xs, ys] = [0, 1].map(() => new Float64Array(table.lines.length));
  table.columns[column].forEach((text, row) => {
    [xs[row], ys[row]] = parsePlace(text) ?? [NaN, NaN];
    if (Number.isNaN(xs[row]) && !meansMissing(text) && !/^\w+ EMPTY$/i.test(text))
      table.badRows.add(rowOf(table, row), `${quote(text)} is not a point such as POINT (6.1 50.3).`);
  });
  if (table.columns[column].some((text) => LATITUDE_FIRST.test(text)))
    table.notices.note(`Read ${quote(columnTitle(table, column))} as latitude and then longitude.`);
  const geographic = [xs, ys].every((values, at) => !values.some((value) => Math.abs(value) > LIMITS[at]));
  const names = geographic ? ['longitude', 'latitude'] : ['x', 'y'];
  return { axes: [xs, ys].map((values, at) => ({ name: names[at], values })), geographic };
}
