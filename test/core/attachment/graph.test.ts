import { describe, expect, test } from 'vitest';
import { guessColumns, timeColumn } from '../../../core/attachment/graph/columns';
import { GraphForecaster } from '../../../core/attachment/graph/forecaster';
import { trainOnGraph } from '../../../core/attachment/graph/training';
import { asNewcomer, fromArrivals, fromNodeTable } from '../../../core/attachment/graph/training-set';
import { evaluateTraining, runBacktest } from '../../../core/workflows/arrivals/backtest/evaluate';
import { mean } from '../../../core/linalg/statistics';
import { unmonitored } from '../../../core/monitor';
import { createRandom, randomNormal } from '../../../core/random';
import { settingsOf, stations } from './support';

const columns = { value: 'temperature', time: 'order', attributes: ['x', 'y'] };
const network = stations(400);
const data = fromNodeTable(network, columns, 0);
const trained = (given = {}, on = data) => trainOnGraph(on, settingsOf(given), unmonitored);
const newcomer = (id, attributes = {}, links = {}) => ({
  id,
  attributes: Object.entries(attributes).map(([name, value]) => ({ name, value: String(value) })),
  links: Object.entries(links).map(([id, weight]) => ({ id, weight })),
});
const ask = (forecaster, who) => forecaster.predict(who, { links: 5 })[0];

describe('training', () => {
  test('a time column gives the first half, three tenths and a fifth; row numbers give about that', () => {
    expect([data.existing, data.training, data.ids[399]]).toEqual([200, 120, 's399']);
    const hashed = fromNodeTable(network, { ...columns, time: undefined }, 0);
    expect(Math.abs(hashed.existing - 200) + Math.abs(hashed.training - 120)).toBeLessThan(6);
    expect(hashed.ids.slice(0, 3)).toEqual(['s1', 's3', 's4']);
  });

  test('evidence beats the mean, and none does not', () => {
    const { results, verdict } = evaluateTraining(trained(), unmonitored);
    const mae = Object.fromEntries(results.map(({ method, mae }) => [method, mae]));
    expect(results.slice(0, 3).map(({ method }) => method)).toEqual(['default', 'mean', 'median']);
    for (const method of ['default', 'attributes', 'links', 'link-average'])
      expect(mae[method]).toBeLessThan(0.4 * mae.mean);
    expect(mae.unconditioned / mae.mean).toBeCloseTo(1, 1);
    expect(verdict).toMatch(/below the better of them/);
    const blind = evaluateTraining(trained({ known: 0 }, { ...data, attributes: [] }), unmonitored);
    expect(blind.verdict).toMatch(/one constant/);
  });

  test('changing test values changes no prediction', () => {
    const changed = { ...data, values: data.values.map((value, node) => (node < 320 ? value : -1000 * node)) };
    const [before, after] = [data, changed].map((own) => runBacktest(trained({}, own), unmonitored));
    expect(after.predictions).toEqual(before.predictions);
    expect(after.selector.choice).toEqual(before.selector.choice);
  });

  test('90% intervals cover 87 to 93%', () => {
    const shares = [1, 2, 3, 4, 5, 6].map((seed) => {
      return evaluateTraining(trained({}, fromNodeTable(stations(1000, seed), columns, 0)), unmonitored).coverage;
    });
    expect(Math.abs(shares.reduce((a, b) => a + b) / shares.length - 0.9)).toBeLessThan(0.03);
  });

  test('a held variable stays, the trace falls, and a rate that is too high is reported', () => {
    const { unconditioned, fit } = trained({ solver: 'only-w', cost: 'published', steps: 200 });
    expect(unconditioned.attachment.p).toEqual(unconditioned.seen.rate);
    expect(fit.trace).toHaveLength(201);
    expect(fit.trace).toEqual(fit.trace.toSorted((a, b) => b - a));
    expect(trained({ solver: 'descent', rateP: 5, rateW: 5, steps: 50 }).fit.warnings.join()).toMatch(/cost rose/);
    expect(trained({ cost: 'published', muP: 0.001 }).fit.warnings.join()).toMatch(/convexity/);
  });

  test('a solver that stops short is validated as it is, and not as the optimum', () => {
    const validated = (given) => {
      const { select, fit } = trained({ cost: 'published', ...given });
      const { error } = select({ known: 0 }).choice.contest.find(({ method }) => method === 'unconditioned');
      const misses = data.values.subarray(200, 320).map((value) => Math.abs(value - fit.prediction));
      expect(error / mean(misses)).toBeCloseTo(1, 1);
      return error;
    };
    expect(validated({ solver: 'descent', steps: 1, filter: '30' })).toBeGreaterThan(2 * validated({}));
  });

  test('values that are all the same give that value, and no NaN', () => {
    const training = trained({}, { ...data, values: data.values.map(() => 7) });
    expect(JSON.stringify([evaluateTraining(training, unmonitored).violins, training.fit])).not.toMatch(/null/);
    expect(ask(new GraphForecaster(training), newcomer('new', { x: 0.5 }))).toMatchObject({
      value: 7,
      interval: [7, 7],
    });
  });

  test('too little to learn from is refused', () => {
    expect(() => trained({}, fromNodeTable(stations(4), columns, 0))).toThrow(/too few arrivals/);
    const loners = ['a', 'b', 'c'].map((id) => ({ ...newcomer(id), value: 1 }));
    expect(() => trained({}, fromArrivals(network, { ...columns, attributes: [] }, loners))).toThrow(
      /No training arrival has a link/,
    );
    expect(() => trained({ filter: '1, x' })).toThrow(/filter taps/);
  });
});

describe('columns', () => {
  const dated = (values) => ({ ids: ['a', 'b', 'c'], attributes: [{ name: 'when', kind: 'text', values }] });
  const order = (values) => {
    const times = timeColumn(dated(values), 'when', Int32Array.of(0, 1, 2));
    return [0, 1, 2].sort((a, b) => times[a] - times[b]);
  };

  test('dates are ordered as dates, and refused where day and month could be swapped', () => {
    expect(order(['2024-10-01', '2024-9-30 23:00', '2024-10-01T01:00+03:00'])).toEqual([2, 1, 0]);
    expect(order(['02/03/2024', '13/01/2024', '01/04/2024'])).toEqual([1, 0, 2]);
    expect(order(['02/03/2024', '01/13/2024', '01/04/2024'])).toEqual([2, 1, 0]);
    expect(() => order(['02/03/2024', '01/02/2024', '01/04/2024'])).toThrow(/"02\/03\/2024", which cannot be placed/);
  });

  test('their roles are guessed', () => {
    expect(guessColumns(network)).toEqual(columns);
  });
});

describe('a newcomer', () => {
  const forecaster = new GraphForecaster(trained());

  test('is predicted from its attributes, with the nearest stations as its likely links', () => {
    const prediction = ask(forecaster, newcomer('new', { x: 0.3, y: 0.8 }));
    expect(Math.abs(prediction.value - (15 + 3 * Math.sin(1.5) + 3.2))).toBeLessThan(0.7);
    expect(prediction.interval[0]).toBeLessThan(prediction.value);
    expect(prediction.attachmentVariance).toBeGreaterThan(0);
    expect(prediction.links).toHaveLength(5);
    const [x, y] = network.attributes.map(({ values }) => values);
    for (const { id } of prediction.links)
      expect(Math.hypot(x[id.slice(1)] - 0.3, y[id.slice(1)] - 0.8)).toBeLessThan(0.12);
  });

  test('gets one constant, and is told so, when nothing is known', () => {
    const [first, second] = ['a', 'b'].map((id) => ask(forecaster, newcomer(id)));
    expect(first.value).toBe(second.value);
    expect(first.note).toMatch(/one constant/);
  });

  test('is refused for an unknown node, a bad weight, a bad number or an id in use', () => {
    expect(() => ask(forecaster, newcomer('new', {}, { nowhere: 1 }))).toThrow(/unknown node "nowhere"/);
    expect(() => ask(forecaster, newcomer('new', {}, { s1: -1 }))).toThrow(/weight -1/);
    expect(() => ask(forecaster, newcomer('new', { x: 'east' }))).toThrow(/not a number/);
    expect(() => ask(forecaster, newcomer('s1'))).toThrow(/already/);
  });

  test('changes the output most on the nodes that it links to', () => {
    const [largest] = forecaster.effect(newcomer('new', {}, { s5: 1 }), 40, 3);
    expect(largest.id).toBe('s5');
    expect(largest.change).toBeGreaterThan(0);
  });
});

describe('admitted arrivals', () => {
  const later = stations(700);
  const place = (node) => ({ ...asNewcomer(later, node, later.attributes.slice(0, 2)), id: `n${node}`, links: [] });

  test('can be linked to, and teach the same whether a model is fitted before or after them', () => {
    const [early, late] = [0, 1].map(() => new GraphForecaster(trained()));
    const question = newcomer('new', { x: 0.5, y: 0.5 }, { n401: 1 });
    ask(early, { ...question, links: [{ id: 's1', weight: 1 }] });
    for (const forecaster of [early, late]) {
      for (const node of [400, 401, 402])
        forecaster.admit({ ...place(node), links: [{ id: 's3', weight: 2 }], value: node / 20 });
    }
    expect(ask(late, question)).toEqual(ask(early, question));
    expect(ask(late, question).links[0]).toMatchObject({ id: 'n401', known: true, value: 20.05 });
    expect(late.attachment().ids.slice(199)).toEqual(['s199', 'n400', 'n401', 'n402']);
  });

  test('are found by their attributes, and predicted alike whenever somebody looks, however many there are', () => {
    const [watched, unwatched] = [0, 1].map(() => new GraphForecaster(trained()));
    for (let node = 400; node < 700; node++) {
      if (node % 7 === 0) ask(watched, place(node));
      if (node % 50 === 0) watched.attachment();
      const value = later.attributes[3].values[node];
      for (const forecaster of [watched, unwatched]) forecaster.admit({ ...place(node), value });
    }
    for (const node of [410, 699]) {
      const twin = { ...place(node), id: 'twin' };
      const [one, other] = [watched, unwatched].map((forecaster) => ask(forecaster, twin));
      expect(one).toEqual(other);
      expect(one.links[0]).toMatchObject({ id: `n${node}`, probability: expect.closeTo(1, 9) });
    }
    expect(watched.attachment().p).toHaveLength(500);
  });

  test('teach nothing when their value is only predicted', () => {
    const forecaster = new GraphForecaster(trained());
    const before = ask(forecaster, newcomer('new', {}, { s1: 1 }));
    forecaster.admit(newcomer('guess', {}, { s2: 1 }));
    const { value, interval, mean } = ask(forecaster, newcomer('new', {}, { s1: 1 }));
    expect({ value, interval, mean }).toEqual({ value: before.value, interval: before.interval, mean: before.mean });
  });

  test('move the prediction to a new level, faster with forgetting', () => {
    const errors = [1, 0.95].map((memory) => {
      const [forecaster, random] = [new GraphForecaster(trained({ memory })), createRandom(1)];
      for (let node = 0; node < 100; node++) {
        const value = network.attributes[3].values[node] + 10 + 0.1 * randomNormal(random);
        forecaster.admit({ ...newcomer(`n${node}`, {}, { [`s${node}`]: 1 }), value });
      }
      return Math.abs(ask(forecaster, newcomer('new', {}, { s150: 1 })).value - network.attributes[3].values[150] - 10);
    });
    expect(errors[1]).toBeLessThan(errors[0] / 2);
  });
});
