import { expect, test } from 'vitest';
import { RatingsForecaster } from '../../../core/attachment/ratings/forecaster';
import { linkItems, linkRows } from '../../../core/attachment/ratings/item-links';
import { itemNetwork } from '../../../core/attachment/ratings/item-network';
import { trainOnRatings } from '../../../core/attachment/ratings/training';
import { entryRows } from '../../../core/attachment/rows';
import { evaluateTraining, runBacktest } from '../../../core/workflows/arrivals/backtest/evaluate';
import { rowOf } from '../../../core/linalg/sparse';
import { unmonitored } from '../../../core/monitor';
import { createRandom, randomNormal } from '../../../core/random';
import { filmRatings, largestDifference, ratingsData, settingsOf, sparse } from './support';

const films = filmRatings();
const data = ratingsData(films);
const trained = (given = {}, on = data) => trainOnRatings(on, settingsOf(given), unmonitored);
const film = (genre, ratings = {}) => ({
  id: 'new',
  attributes: genre ? [{ name: 'genres', value: genre }] : [],
  links: Object.entries(ratings).map(([id, weight]) => ({ id, weight })),
});

test("an item links to its user's ten most similar items, by cosines without that user", () => {
  const random = createRandom(4);
  const dense = Array.from({ length: 8 }, () =>
    Array.from({ length: 40 }, () => (random() < 0.7 ? randomNormal(random) : 0)),
  );
  const matrix = sparse(dense);
  const links = linkItems(matrix, matrix, 40, unmonitored);
  entryRows(matrix).forEach((user, entry) => {
    const product = (a, b) => dense.toSpliced(user, 1).reduce((total, row) => total + row[a] * row[b], 0);
    const item = matrix.indices[entry];
    const best = Array.from(rowOf(matrix, user).indices, (other, node) => {
      return {
        node,
        cosine: other === item ? 0 : product(item, other) / Math.sqrt(product(item, item) * product(other, other)),
      };
    })
      .filter(({ cosine }) => cosine > 1e-9)
      .sort((a, b) => b.cosine - a.cosine)
      .slice(0, 10);
    const total = best.reduce((sum, { cosine }) => sum + cosine, 0);
    const row = linkRows(links, [entry]);
    expect([...row.indices]).toEqual(best.map(({ node }) => node));
    expect(
      largestDifference(
        row.values,
        best.map(({ cosine }) => cosine / total),
      ),
    ).toBeLessThan(1e-9);
  });
});

test('the default beats the mean and the median, and its intervals cover 87 to 93%', () => {
  const { results, coverage, winner, violins } = evaluateTraining(
    trained({}, ratingsData(filmRatings(150, 300))),
    unmonitored,
  );
  const [chosen, mean, median] = results;
  expect(chosen.mae).toBeLessThan(0.8 * Math.min(mean.mae, median.mae));
  expect(winner).toMatch(/rounded/);
  expect(Math.abs(coverage - 0.9)).toBeLessThan(0.03);
  expect(violins).toHaveLength(12);
});

test('changing test ratings changes no prediction', () => {
  const training = trained();
  const { test: targets } = training.division;
  const isTest = new Set(Array.from(entryRows(targets), (user, entry) => `${user + 1} ${targets.indices[entry] + 1}`));
  const ratings = films.ratings.map((row) =>
    isTest.has(`${row.user} ${row.film}`) ? { ...row, rating: 99.3 - row.rating } : row,
  );
  const [before, after] = [training, trained({}, ratingsData({ ...films, ratings }))].map((own) =>
    runBacktest(own, unmonitored),
  );
  expect(after.actual).not.toEqual(before.actual);
  expect(after.predictions).toEqual(before.predictions);
  expect([after.selector.choice, after.selector.rules]).toEqual([before.selector.choice, before.selector.rules]);
});

test('it works without attributes, without known ratings and without either', () => {
  for (const [known, attributes] of [
    [3, []],
    [0, data.attributes],
    [0, []],
  ]) {
    const { results } = evaluateTraining(trained({ known }, { ...data, attributes }), unmonitored);
    expect(results.every(({ mae }) => mae > 0)).toBe(true);
    expect(results[0].mae).toBeLessThan(1.02 * results[1].mae);
  }
});

test('a new film is predicted for every user who has not rated it, and first ratings move it', () => {
  const forecaster = new RatingsForecaster(trained({ metric: 'rmse' }));
  const [loved, hated] = [5, 1].map((stars) => forecaster.predict(film('Drama', { 1: stars, 2: stars }), { links: 3 }));
  expect(loved.map(({ user }) => user)).toEqual(data.users.slice(2));
  expect(loved.filter(({ value }, k) => value > hated[k].value).length).toBeGreaterThan(55);
  expect(loved[0].links.map(({ id }) => films.films[id - 1].genre)).toEqual(['Drama', 'Drama', 'Drama']);
  expect(forecaster.predict(film(), { users: ['7'], links: 3 })[0].note).toMatch(/one constant/);
  expect(forecaster.predict(film('Drama|Opera'), { users: ['7'], links: 0 })[0].note).toMatch(/"Opera"/);
  expect(() => forecaster.predict(film('Drama', { nobody: 3 }), { links: 0 })).toThrow(/no user "nobody"/);
});

test("an admitted film joins its raters' graphs", () => {
  const forecaster = new RatingsForecaster(trained());
  forecaster.admit({ ...film('Drama|Horror', { 7: 5 }), id: 'first' });
  const [{ links }] = forecaster.predict(film('Drama|Horror'), { users: ['7'], links: 1 });
  expect(links).toMatchObject([{ id: 'first', value: 5 }]);
});

test('too few ratings are refused', () => {
  expect(() => trained({}, ratingsData(filmRatings(8, 30)))).toThrow(/too few ratings/);
});

test('the graph of items joins films of one genre more often than chance would', () => {
  const { graph, attributes } = itemNetwork(data, unmonitored);
  const genres = attributes.find(({ name }) => name === 'genres').values;
  const alike = entryRows(graph).filter((item, entry) => genres[item] === genres[graph.indices[entry]]);
  expect(alike.length / graph.indices.length).toBeGreaterThan(0.6);
});
