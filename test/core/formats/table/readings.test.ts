import { expect, test } from 'vitest';
import { read } from '../support';

const sites = [0, 1, 2, 3, 4, 5];
const days = ['9 Jan 2001', '10 Jan 2001', '1 Feb 2001'];
const level = (site, day) => 10 * site + day + 0.5;
/** The latest day first, and site 2 lacks the middle one. */
const pairs = [2, 1, 0]
  .flatMap((day) => sites.map((site) => [site, day]))
  .filter(([site, day]) => site !== 2 || day !== 1);
const long = (header, row) => [header, ...pairs.flatMap(([site, day]) => row(site, day))].join('\n');
const names = ({ attributes }) => attributes.map(({ name }) => name);

test('a long table becomes one row a site, in order of time, and a gap isolates no site', async () => {
  const result = await read(long('site,date,value', (site, day) => `s${site},${days[day]},${level(site, day)}`));
  expect([result.ids.length, names(result)]).toEqual([6, days.map((day) => `value ${day}`)]);
  expect(result.attribute(`value ${days[1]}`)).toEqual(sites.map((site) => (site === 2 ? NaN : level(site, 1))));
  expect(result.edges).toContain('s1-s2');
});

test('what is fixed at a site stays one column, and places are joined by position', async () => {
  const row = (site, day) => `${day + 1},${100 + site},5${site}.5,4.5,${site}0,${level(site, day)},${day}`;
  const result = await read(long('day,station_id,lat,lon,height,ozone,rain', row));
  expect(names(result).join()).toBe('lat,lon,height,ozone 1,ozone 2,ozone 3,rain 1,rain 2,rain 3');
  expect([result.ids[0], result.construction!.measure]).toEqual(['100', 'globe']);
});

test('a column of quantities tells readings apart, and true repeats are averaged', async () => {
  const row = (site, day) =>
    ['no2', 'o3'].map((gas, at) => `s${site},${days[day]},${gas},${level(site, day) + 100 * at}`);
  const result = await read(`${long('site,date,pollutant,value', row)}\ns0,${days[0]},o3,200.5`);
  expect([result.attribute(`no2 ${days[0]}`)[0], result.attribute(`o3 ${days[0]}`)[0]]).toEqual([0.5, 150.5]);
  expect(result.notices).toMatch(/line 36: .*averaged/);
});

test('readings join a network as its node table', async () => {
  const nodes = long('id,year,value', (site, day) => `s${site},${2001 + day},${level(site, day)}`);
  expect((await read('s0,s1\ns1,s2', { nodes })).attribute('value 2003')).toEqual(sites.map((site) => level(site, 2)));
});

test.each([true, false])('a table that starts with one site or one time is recognised (%s)', async (bySite) => {
  const rows = Array.from({ length: 900 }, (_, at) =>
    bySite ? [Math.floor(at / 300), at % 300] : [at % 300, Math.floor(at / 300)],
  );
  const text = rows.map(([site, day]) => `s${site},${new Date(day * 864e5).toJSON().slice(0, 10)},${site + day}`);
  const { ids, attributes } = await read(`station,date,pm10\n${text.join('\n')}`);
  expect([ids.length, attributes.length]).toEqual(bySite ? [3, 300] : [300, 3]);
});

test('dated rows with ids or places of their own are not readings', async () => {
  const own = await read(
    long('id,kind,date,mass', (site, day) => `e${site}${day},k${site},${days[day]},${level(site, day)}`),
  );
  const moving = await read(long('site,date,lat,lon', (site, day) => `s${site},${days[day]},${level(site, day)},4.5`));
  expect([own.ids.length, moving.ids.length, moving.report.numbered]).toEqual([17, 17, true]);
});

test('a class that varies from day to day is no site', async () => {
  const rows = Array.from(
    { length: 28 },
    (_, day) => `${day + 1} Feb 2001,${day}.5,${['sun', 'rain', 'fog'][day % 3]}`,
  );
  expect((await read(`date,wind,weather\n${rows.join('\n')}`)).ids).toHaveLength(28);
});

test('many rows of one kind and year are not readings', async () => {
  const rows = Array.from(
    { length: 60 },
    (_, at) => `${['transit', 'imaging', 'timing'][at % 3]},${at}.5,${2000 + (at % 5)}`,
  );
  expect((await read(`method,mass,year\n${rows.join('\n')}`)).ids).toHaveLength(60);
});

test('sites that were read on different days share a column for each month, unless every time is asked for', async () => {
  const text = long('well,date,lead', (site, month) => `s${site},2001-0${month + 1}-1${site},${level(site, month)}`);
  const result = await read(text);
  expect([names(result), result.attribute('lead 2001-03')]).toEqual([
    ['lead 2001-01', 'lead 2001-02', 'lead 2001-03'],
    sites.map((site) => level(site, 2)),
  ]);
  expect((await read(text, result.report.notices[0].waysOut![0].options)).attributes).toHaveLength(17);
});

test.each([
  ['id,site,date,value', (site, day) => `${10 * site + day},s${site},${days[day]}`, `value ${days[2]}`],
  [',site,date,value', (site, day) => `${10 * site + day},s${site},${days[day]}`, `value ${days[2]}`],
  ['gauge,year,month,value', (site, day) => `s${site},2001,${day + 1}`, 'value 3'],
  ['gauge,year,month,value', (site, day) => `s${site},${2001 + (day >> 1)},${(day % 2) + 1}`, 'value 2002 1'],
  ['region,quarter,value', (site, day) => `s${site},2001Q${day + 1}`, 'value 2001Q3'],
  ['lat,lon,date,value', (site, day) => `5${site}.5,4.5,${days[day]}`, `value ${days[2]}`],
  [
    'station,name,date,value',
    (site, day) => `s${site},Big Town Airport ${site} NY US,${days[day]}`,
    `value ${days[2]}`,
  ],
])('%s has one row a site, and readings of its value alone', async (header, start, column) => {
  const result = await read(long(header, (site, day) => `${start(site, day)},${level(site, day)}`));
  expect(result.attribute(column)).toEqual(sites.map((site) => level(site, 2)));
  expect(names(result).filter((name) => /\d/.test(name))).toHaveLength(3);
});
