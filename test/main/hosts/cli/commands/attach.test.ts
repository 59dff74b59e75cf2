import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFile, scratchFolder, sonde } from '../../../../support/cli';
import { filmRatings, ratingsFiles, stationFiles } from '../../../../core/attachment/support';

test('attach train, predict and admit share one project', async () => {
  const folder = scratchFolder();
  const [edges, nodes] = Object.entries(stationFiles()).map(([name, text]) => scratchFile(`${name}.csv`, text, folder));
  const project = join(folder, 'stations.sonde');
  const trained = await sonde(['attach', 'train', edges, '--nodes', nodes, '--value', 'temperature', '--out', project]);
  expect(trained.stdout).toMatch(/Plain median.*Validation chose/s);

  const newcomers = scratchFile('new.csv', 'id,x,y,temperature\nhill,0.3,0.8,21\n', folder);
  const { json } = await sonde(['attach', 'predict', project, '--newcomers', newcomers, '--json']);
  expect(Math.abs(json.predictions[0].value - 21.2)).toBeLessThan(1);
  const admitted = await sonde(['attach', 'admit', project, '--newcomers', newcomers, '--json']);
  expect(admitted.json.predictions).toEqual(json.predictions);
  const again = await sonde(['attach', 'predict', project, '--newcomers', newcomers]);
  expect([again.status, again.stderr]).toEqual([2, expect.stringMatching(/^error: "hill" is in the graph/)]);
});

test('attach evaluate scores ratings by the protocol, without a graph', async () => {
  const films = filmRatings();
  const [ratings, items] = Object.entries(ratingsFiles(films)).map(([name, text]) => scratchFile(`${name}.csv`, text));
  const { json } = await sonde([
    'attach',
    'evaluate',
    '--ratings',
    ratings,
    '--items',
    items,
    '--known',
    '0',
    '--json',
  ]);

  const counts = films.films.map(({ id }) => films.ratings.filter(({ film }) => film === id).length);
  const bucket = (film) => (counts[film - 1] < 10 ? NaN : Math.floor((10 * ((film * 2654435761) % 2 ** 32)) / 2 ** 32));
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  const errors = Array.from({ length: films.userCount }, (_, k) => {
    const own = films.ratings.filter(({ user }) => user === k + 1);
    const usual = mean(own.filter(({ film }) => bucket(film) < 8).map(({ rating }) => rating));
    return mean(own.filter(({ film }) => bucket(film) >= 8).map(({ rating }) => Math.abs(rating - usual)));
  });
  const mae = Object.fromEntries(json.results.map(({ method, mae }) => [method, mae]));
  expect(mae.mean).toBeCloseTo(mean(errors), 12);
  expect(mae.default).toBeLessThan(0.9 * mae.mean);
});

test('attach synthetic gives both tables and the convergence plot', async () => {
  const plot = join(scratchFolder(), 'convergence.svg');
  const { json } = await sonde(['attach', 'synthetic', '--realisations', '2', '--plot', plot, '--json']);
  expect(json.results).toHaveLength(14);
  expect(readFileSync(plot, 'utf8').match(/(below|above) the convexity bound/g)).toHaveLength(4);
});
