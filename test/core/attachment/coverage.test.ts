import { expect, test } from 'vitest';
import { GraphForecaster } from '../../../core/attachment/graph/forecaster';
import { trainOnGraph } from '../../../core/attachment/graph/training';
import { fromNodeTable } from '../../../core/attachment/graph/training-set';
import { RatingsForecaster } from '../../../core/attachment/ratings/forecaster';
import { trainOnRatings } from '../../../core/attachment/ratings/training';
import { gridGraph } from '../../../core/graph/generators';
import { mean } from '../../../core/linalg/statistics';
import { unmonitored } from '../../../core/monitor';
import { createRandom, randomNormal } from '../../../core/random';
import { evaluateTraining } from '../../../core/workflows/arrivals/backtest/evaluate';
import { filmRatings, ratingsData, settingsOf } from './support';

const SEEDS = [1, 2, 3, 4];
const SOILS = { clay: -2, loam: 0, sand: 2 };

/** Sites whose value falls with height, rises to the east and depends on the soil, with `idle` attributes more. */
function world(seed, idle = 0) {
  const random = createRandom(seed);
  const site = (given = {}) => {
    const drawn = {
      ...Object.fromEntries(Array.from({ length: idle }, (_, k) => [`idle${k}`, random()])),
      height: 900 * random(),
      east: 100 * random(),
      soil: Object.keys(SOILS)[Math.floor(3 * random())],
      ...given,
    };
    return {
      ...drawn,
      value: 25 - drawn.height / 80 + drawn.east / 100 + SOILS[drawn.soil] + 0.3 * randomNormal(random),
    };
  };
  return { site, sites: (length) => Array.from({ length }, () => site()), random };
}

function trained(sites, time?) {
  const names = Object.keys(sites[0]);
  const attributes = names.map((name) =>
    name === 'soil'
      ? { name, kind: 'text', values: sites.map((site) => site.soil ?? '') }
      : { name, kind: 'number', values: Float64Array.from(sites, (site) => site[name] ?? NaN) },
  );
  const network = { ids: sites.map((_, k) => `s${k}`), graph: gridGraph(sites.length, 1), attributes };
  const columns = { value: 'value', time, attributes: names.filter((name) => name !== 'value' && name !== time) };
  return trainOnGraph(fromNodeTable(network, columns, 0), settingsOf({ known: 0 }), unmonitored);
}

const described = (site, id = 'new') => ({
  id,
  attributes: Object.entries(site).map(([name, value]) => ({ name, value: String(value ?? '') })),
  links: [],
});
const ask = (forecaster, site) => forecaster.predict(described(site), { links: 0 })[0];
const holds = ({ interval: [low, high] }, value) => Number(low <= value && value <= high);
const widthOf = ({ interval: [low, high] }) => high - low;

/** `show` is what the newcomers say of themselves, and `record` what the table says of the known sites. */
function coverage({ show = (site) => site, record = (site) => site, given = () => ({}), idle = 0 }) {
  return mean(
    SEEDS.flatMap((seed) => {
      const { site, sites, random } = world(seed, idle);
      const forecaster = new GraphForecaster(trained(sites(600).map((own) => record(own, random))));
      const newcomers = Array.from({ length: 120 }, () => site(given(random)));
      return newcomers.map((own) => holds(ask(forecaster, show(own, random)), own.value));
    }),
  );
}

const without = (name) => (site) => ({ ...site, [name]: undefined });
const sometimesWithout = (name) => (site, random) => (random() < 0.3 ? without(name)(site) : site);
const patchy = (site, random) => Object.fromEntries(Object.entries(site).filter(() => random() < 0.6));

test.each([
  ['without the attribute that matters most', { show: without('height') }],
  ['without a category', { show: without('soil') }],
  ['of a category never met', { show: (site) => ({ ...site, soil: 'peat' }) }],
  ['with one attribute alone', { show: ({ east }) => ({ east }) }],
  ['with any gaps among ten attributes', { show: patchy, idle: 7 }],
  ['without the one of ten that matters most', { show: without('height'), idle: 7 }],
  ['with a gap that known sites have too', { show: without('height'), record: sometimesWithout('height') }],
  ['without the gaps that known sites have', { record: sometimesWithout('height') }],
])('intervals cover 85 to 95 in 100 newcomers %s', (_, trial) => {
  expect(Math.abs(coverage(trial) - 0.9)).toBeLessThan(0.05);
});

test.each([
  [900, 1000],
  [1000, 4000],
  [-1000, 0],
])('intervals cover at least 85 in 100 newcomers at heights of %d to %d, known ones being 0 to 900', (low, high) => {
  expect(coverage({ given: (random) => ({ height: low + (high - low) * random() }) })).toBeGreaterThan(0.85);
});

test('beyond the range the estimate stays at its edge, the interval grows, and the note names the cause', () => {
  const forecaster = new GraphForecaster(trained(world(1).sites(600)));
  const [within, near, far, gap] = [800, 1200, 3000, undefined].map((height) =>
    ask(forecaster, { height, east: 50, soil: 'loam' }),
  );
  expect(far.value).toBe(near.value);
  expect(far.value).toBeLessThan(within.value);
  expect(widthOf(near)).toBeGreaterThan(3 * widthOf(within));
  expect(widthOf(far)).toBeGreaterThan(2 * widthOf(near));
  expect(far.residualVariance).toBeGreaterThan(100 * within.residualVariance);
  expect([within.note, gap.note]).toEqual(['', 'The interval allows for not knowing: height.']);
  expect(far.note).toMatch(/Unlike any known node.*height (89\d|900)/);
});

test('one measured site far out makes its own height known, and not the heights on the way there', () => {
  const { site, sites } = world(1);
  const forecaster = new GraphForecaster(trained(sites(600)));
  const [summit, slope] = [4000, 2400].map((height) => site({ height, east: 50, soil: 'loam' }));
  forecaster.admit({ ...described(summit, 'summit'), value: summit.value });
  expect(ask(forecaster, summit).note).toBe('');
  expect(holds(ask(forecaster, slope), slope.value)).toBe(1);
});

test('tied times in a table that is sorted by value do not make the test arrivals a kind apart', () => {
  const shares = SEEDS.map((seed) => {
    const { sites, random } = world(seed);
    const sorted = sites(600).sort((a, b) => a.value - b.value);
    const waves = sorted.map((site) => ({ ...site, year: seed % 2 ? 2020 : 2020 + Number(random() < 0.7) }));
    const { coverage, results } = evaluateTraining(trained(waves, 'year'), unmonitored);
    expect(results[0].mae).toBeLessThan(0.6);
    return coverage;
  });
  expect(Math.abs(mean(shares) - 0.9)).toBeLessThan(0.04);
});

test('the ratings of a new film of unknown genre are covered as those of any other', () => {
  const all = filmRatings(100, 300);
  const known = { ...all, films: all.films.slice(0, 250), ratings: all.ratings.filter(({ film }) => film <= 250) };
  const forecaster = new RatingsForecaster(trainOnRatings(ratingsData(known), settingsOf(), unmonitored));
  const hits = all.films.slice(250).flatMap(({ id, year }) => {
    const ratings = all.ratings.filter(({ film }) => film === id);
    const users = ratings.map(({ user }) => String(user));
    return forecaster.predict(described({ year }), { users, links: 0 }).map((own, k) => holds(own, ratings[k].rating));
  });
  expect(Math.abs(mean(hits) - 0.9)).toBeLessThan(0.03);
  const [slip] = forecaster.predict(described({ year: 20_000, genres: 'Drama' }), { users: ['1'], links: 0 });
  expect([slip.interval, slip.note]).toEqual([[1, 5], expect.stringMatching(/year/)]);
});
