import { createSinglebyteEncoder } from '@exodus/bytes/single-byte.js';
import { expect, test } from 'vitest';
import { read } from './support';

const saved = (encoding, names) =>
  createSinglebyteEncoder(encoding, { mode: 'fatal' })(
    `source,target\n${names.map((name) => `${name},hub\n`).join('')}`,
  );

test.each([
  ['windows-1252', 'Müller Škoda Köln Straße Düsseldorf Jäger'],
  ['windows-1252', 'Peña Málaga Ibáñez José'],
  ['windows-1250', 'Łódź Gdańsk Wrocław Poznań'],
  ['windows-1250', 'Plzeň Děčín Třebíč Dvořák Přerov Šumperk'],
  ['windows-1251', 'Москва Казань'],
  ['windows-1253', 'Αθήνα Πάτρα Λάρισα'],
  ['windows-1254', 'İstanbul Şanlıurfa Muğla Eskişehir'],
  ['windows-1255', 'ירושלים חיפה אשדוד'],
])('a short file in %s keeps %s', async (encoding, names) => {
  const { ids } = await read(saved(encoding, names.split(' ')));
  expect(ids.filter((id) => id !== 'hub')).toEqual(names.split(' '));
});

test('the warning shows a word that another encoding reads differently, and that reading can be chosen', async () => {
  const bytes = saved('windows-1252', ['Müller', 'Peña', 'Köln']);
  const [{ text, waysOut }] = (await read(bytes)).report.notices;
  expect(text).toContain('"Peña"');
  expect(text).not.toContain('Müller');
  expect(waysOut![0].label).toBe('read "Peña" as "Peńa"');
  expect((await read(bytes, waysOut![0].options)).ids).toContain('Peńa');
});

test('where a few words are too little to go on, the right encoding is among those offered', async () => {
  const { report } = await read(saved('windows-1250', ['Plzeň', 'Děčín', 'Třebíč', 'Dvořák']));
  const offered = report.notices[0].waysOut!.map(({ options }) => options.encoding);
  expect([report.table!.encoding, ...offered]).toContain('windows-1250');
});
