import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readTable } from '../../../../core/formats/table/table';
import { writeTable } from '../../../../core/formats/writers/write-table';
import { collection, feature } from '../../../core/formats/samples';
import { scratchFile, scratchFolder, sonde } from '../../../support/cli';

const wells = () =>
  scratchFile(
    'wells.geojson',
    collection(
      ...Array.from({ length: 12 }, (_, at) =>
        feature('Point', [6 + at / 100, 50 + at / 10], {
          id: `00${at}`,
          name: `Well ${at}`,
          class: 'old',
          owner: '=Ann',
          truth: at,
        }),
      ),
    ),
  );
const scratch = (name) => join(scratchFolder(), name);

test.each(['csv', 'tsv', 'xlsx'])('the picks go out as .%s and, filled in, come back as answers', async (extension) => {
  const [graph, out] = [wells(), scratch(`picks.${extension}`)];
  expect((await sonde(['select', graph, '--budget', '3', '--out', out, '--out-columns', 'Class,owner'])).status).toBe(
    0,
  );
  const { header, columns } = await readTable({ name: out, bytes: readFileSync(out) });
  const column = (name) => columns[header.indexOf(name)];
  expect(header.slice(-6)).toEqual(['latitude', 'longitude', 'known class', 'owner', 'answer', 'note']);
  expect(column('name')).toEqual(column('id').map((id) => `Well ${Number(id)}`));
  expect(column('latitude').map(Number)).toEqual(column('id').map((id) => 50 + Number(id) / 10));

  const rows = ['wet', '', 'dry'].map((answer, row) => columns.map((cells) => cells[row]).with(-2, answer));
  const filled = scratchFile(`filled.${extension}`, await writeTable(out, { header, rows }));
  const map = scratch('estimates.geojson');
  expect((await sonde(['infer', graph, '--labels', filled, '--out', map])).status).toBe(0);
  const answered = JSON.parse(readFileSync(map, 'utf8')).features.flatMap(({ properties: { id, answer } }) =>
    answer ? [[id, answer]] : [],
  );
  expect(Object.fromEntries(answered)).toEqual({ [column('id')[0]]: 'wet', [column('id')[2]]: 'dry' });
});

test.each([
  [['select', '--budget', '1'], 'picks.ods', /ends in \.csv, \.xlsx/],
  [['select', '--budget', '1', '--out-columns', 'depth'], 'picks.csv', /no column "depth"/],
  [['evaluate', '--truth', 'truth', '--budgets', '2'], 'scores.geojson', /\.tsv or \.json/],
  [['report'], 'report.json', /ends in \.pdf/],
  [['new'], 'project.csv', /ends in \.sonde/],
])('%j --out %s is refused', async ([command, ...flags], name, message) => {
  const out = scratch(name);
  const run = await sonde([command, wells(), ...flags, '--out', out]);
  expect([run.status, run.stderr, existsSync(out)]).toEqual([2, expect.stringMatching(message), false]);
});
