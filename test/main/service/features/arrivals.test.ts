import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isModelStale, modelOf } from '../../../../core/project/arrivals';
import { startService } from '../../../support/service';
import { ratingsFiles, stations } from '../../../core/attachment/support';

const network = stations(200, 0, 4);
const stranger = {
  id: '=1+2',
  attributes: [{ name: 'x', value: '0.2' }],
  links: [{ id: 's1', weight: 2 }, { id: 's199' }],
};

async function trained() {
  const started = await startService({ network });
  const updates = [];
  await started.service.arrivals.train({}, { onUpdate: (update) => updates.push(update) });
  const model = () => modelOf(started.project().document);
  const predictions = () => started.chunk(model().forecast.predictions);
  return { ...started, updates, model, predictions, graph: () => started.chunk(started.project().document.network) };
}

test('a model is trained on guessed columns, and predicts the nodes without a value', async () => {
  const { service, model, predictions, updates, folder } = await trained();
  expect(model().source).toMatchObject({
    value: 'temperature',
    time: 'order',
    attributes: [{ name: 'x' }, { name: 'y' }],
  });
  expect(updates.at(-1).trace).toEqual(model().fit.trace);
  await service.arrivals.predict({});
  const [x, y] = network.attributes.map(({ values }) => values.subarray(196));
  expect((await predictions()).map(({ id }) => id)).toEqual(['s196', 's197', 's198', 's199']);
  (await predictions()).forEach(({ value }, k) =>
    expect(Math.abs(value - 15 - 3 * Math.sin(5 * x[k]) - 4 * y[k])).toBeLessThan(1.2),
  );

  await service.arrivals.predict({ newcomer: stranger });
  await service.arrivals.export({ table: 'predictions', path: join(folder, 'out.csv') });
  expect(readFileSync(join(folder, 'out.csv'), 'utf8')).toContain(`"'=1+2",${(await predictions())[0].value},`);
});

test('an admitted arrival joins the graph, and an undo takes it out of both graph and model', async () => {
  const { service, project, model, predictions, graph } = await trained();
  const ask = async (id) => {
    await service.arrivals.predict({ newcomer: { id: 'next', links: [{ id }] } });
    return (await predictions())[0];
  };
  const before = await ask('s1');
  await service.arrivals.admit({ newcomer: { ...stranger, value: 30 } });
  const { ids, attributes, graph: grown } = await graph();
  expect([ids[200], ...attributes.map(({ values }) => values[200])]).toEqual(['=1+2', 0.2, NaN, NaN, 30]);
  expect([...grown.indices.subarray(grown.offsets[200])]).toEqual([1, 199]);
  expect(isModelStale(project().document, model())).toBe(false);
  expect((await ask('=1+2')).links[0]).toMatchObject({ id: '=1+2', known: true, value: 30 });

  await service.project.undo();
  await service.project.undo();
  await expect(ask('=1+2')).rejects.toThrow(/unknown node/);
  expect(await ask('s1')).toEqual(before);
});

test('a node admitted on a prediction has no value in the table until it is measured, and is refitted only then', async () => {
  const { service, model, graph } = await trained();
  const total = ({ counts } = model().evaluation) => counts.existing + counts.training + counts.test;
  await service.arrivals.admit({ newcomer: { id: 's197' } });
  await service.arrivals.admit({ newcomer: { id: 's198' } });
  expect((await graph()).attributes[3].values[197]).toBeNaN();
  await service.arrivals.admit({ newcomer: { id: 's197', value: 12 } });
  expect(model().admitted.map(({ id, value }) => [id, value])).toEqual([
    ['s197', 12],
    ['s198', undefined],
  ]);
  await expect(service.arrivals.admit({ newcomer: { id: 's197', value: 13 } })).rejects.toThrow(/already/);
  await service.arrivals.refit({});
  expect([total(), model().admitted.map(({ id }) => id)]).toEqual([197, ['s198']]);
  await service.arrivals.admit({ newcomer: { id: 's198', value: 14 } });
  expect((await graph()).attributes[3].values[198]).toBe(14);
});

test('an arrival has the time that it was given, and without one is refitted last', async () => {
  const { service, model, graph, chunk } = await trained();
  await service.arrivals.admit({ newcomer: { id: 'undated', value: 15 } });
  await service.arrivals.admit({ newcomer: { id: 'early', value: 16, attributes: [{ name: 'order', value: '-1' }] } });
  expect([...(await graph()).attributes[2].values.subarray(200)]).toEqual([NaN, -1]);
  await service.arrivals.refit({});
  const { ids } = await chunk(model().data);
  expect([ids[0], ids.at(-1)]).toEqual(['early', 'undated']);
  expect(model().source.notes.join()).toContain('"undated"');
});

test('a table of arrivals is admitted whole or not at all', async () => {
  const { service, model, file, graph } = await trained();
  const rows = 'id,temperature,node\nu,11,s1\nv,12,u\n';
  await expect(service.arrivals.admit({ newcomers: await file('bad.csv', `${rows}s5,13,s1\n`) })).rejects.toThrow(
    /"s5"/,
  );
  expect([model().admitted, (await graph()).ids.length]).toEqual([[], 200]);
  const { predictions } = await service.arrivals.admit({ newcomers: await file('good.csv', rows) });
  expect(predictions[1].links[0]).toMatchObject({ id: 'u', value: 11 });
});

test('an arrivals table trains on the whole graph, and tests on its last fifth', async () => {
  const { service, file } = await startService({ network });
  const { values } = network.attributes[3];
  const rows = Array.from({ length: 50 }, (_, t) =>
    [t, t + 60].map((node) => `a${t},${(values[t] + values[t + 60]) / 2},s${node}\n`),
  );
  const arrivals = await file('arrivals.csv', `arrival,value,node\n${rows.flat().join('')}`);
  const { evaluation } = await service.arrivals.train({ source: { arrivals } });
  expect(evaluation).toMatchObject({
    counts: { existing: 196, training: 40, test: 10 },
    winner: 'Average over known links',
  });
  expect(evaluation.results[0].mae).toBeLessThan(1e-12);
});

test('ratings make a project of their own, in which new films are predicted, admitted and refitted', async () => {
  const { service, file, project, chunk } = await startService();
  const { ratings, items } = ratingsFiles();
  await service.arrivals.train({
    source: { ratings: await file('ratings.csv', ratings), items: await file('films.csv', items) },
  });
  expect((await chunk(project().document.network)).nameAttribute).toBe('title');
  const newcomers = await file('new.csv', 'title,genres,user,rating\nA (1999),Drama,1,5\nB (1970),Horror,,\n');
  expect(await service.arrivals.predict({ newcomers })).toEqual({ count: 119, warnings: [] });
  await service.arrivals.admit({ newcomers });
  await service.arrivals.refit({});
  expect((await chunk(modelOf(project().document).data)).titles.slice(-2)).toEqual(['A (1999)', 'B (1970)']);
});

test('a new film keeps to the scale, goes by its title, and joins the node table', async () => {
  const { service, file, project, chunk } = await startService();
  const { ratings, items } = ratingsFiles();
  await service.arrivals.train({
    source: { ratings: await file('ratings.csv', ratings), items: await file('films.csv', items) },
  });
  const film = (title, weight = 4) => ({
    newcomer: { id: title, attributes: [{ name: 'title', value: title }], links: [{ id: '1', weight }] },
  });
  for (const slip of [7, -1, 5.5])
    await expect(service.arrivals.admit(film('X', slip))).rejects.toThrow(/run from 1 to 5/);
  const { items: ids, titles } = await chunk(modelOf(project().document).data);
  await expect(service.arrivals.predict(film(titles[0]))).rejects.toThrow(/already/);

  await service.arrivals.admit(film(ids[0]));
  const { attributes } = await chunk(project().document.network);
  expect(attributes.slice(0, 3).map(({ values }) => values.at(-1))).toEqual([ids[0], 4, 1]);
  expect(attributes[0].values[0]).toBe(titles[0]);
  await expect(service.arrivals.admit(film(ids[0]))).rejects.toThrow(/already/);
});

test('sources that do not go together are refused', async () => {
  const { service } = await startService();
  await expect(service.arrivals.evaluate({})).rejects.toThrow(/nothing to train on/);
  await expect(service.arrivals.evaluate({ source: { items: 'films.csv' } })).rejects.toThrow(/Give the ratings too/);
});

test('sentinels among newcomers are refused when typed, and are named gaps in a table', async () => {
  const { service, file, predictions, graph } = await trained();
  const typed = (x, value?) => ({ newcomer: { id: 'new', attributes: [{ name: 'x', value: x }], value } });
  await expect(service.arrivals.predict(typed('-9999'))).rejects.toThrow(/As the x, -9999 looks like a code/);
  await expect(service.arrivals.admit(typed('0.5', 999.9))).rejects.toThrow(/As the temperature, 999.9 looks/);
  await expect(service.arrivals.admit(typed('0.5', 1.797e308))).rejects.toThrow(/1.797e\+308 looks/);

  await service.arrivals.predict({ newcomers: await file('gap.csv', 'id,x,y\nu,,0.5\n') });
  const expected = await predictions();
  const { warnings } = await service.arrivals.predict({ newcomers: await file('code.csv', 'id,x,y\nu,9999,0.5\n') });
  expect([await predictions(), warnings]).toEqual([expected, [expect.stringMatching(/line 2: In "x", 9999 looks/)]]);

  const newcomers = await file('measured.csv', 'id,x,temperature\nu,0.1,1e308\nv,0.2,-9999\nw,0.3,17\n');
  await expect(service.arrivals.admit({ newcomers, keepSentinels: true })).rejects.toThrow(
    /too large.*1e\+308 for "u"/,
  );
  expect((await service.arrivals.admit({ newcomers })).warnings).toEqual([
    expect.stringMatching(/lines 2, 3: In "temperature"/),
  ]);
  expect([...(await graph()).attributes[3].values.subarray(200)]).toEqual([NaN, NaN, 17]);
});

test('sentinels among ratings are named, and change no score', async () => {
  const { service, file } = await startService();
  const { ratings } = ratingsFiles();
  const evaluate = async (text) => service.arrivals.evaluate({ source: { ratings: await file('ratings.csv', text) } });
  const [clean, coded] = [
    await evaluate(ratings),
    await evaluate(`${ratings}900,1,-9999,0\n1,900,99,0\n2,900,1e308,0\n`),
  ];
  expect(coded.evaluation).toEqual(clean.evaluation);
  expect(coded.source.notes).toEqual([expect.stringMatching(/In "rating", 99, -9999, 1e\+308 look like codes/)]);
});

test('a sentinel that an earlier release let into the graph is named, and a huge one refused', async () => {
  const withValue = async (value) => {
    const old = stations(200);
    old.attributes[3].values[7] = value;
    return (await startService({ network: old })).service.arrivals.evaluate({});
  };
  expect((await withValue(-9999)).source.notes.join()).toMatch(/-9999 looks like a code/);
  await expect(withValue(1.797e308)).rejects.toThrow(/too large.*for "s7"/);
});
