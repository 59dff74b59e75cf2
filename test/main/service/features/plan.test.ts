import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { inverse, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { questionOf } from '../../../../core/contract';
import { isStale, shortfallOf } from '../../../../core/contract/plan';
import { gridGraph } from '../../../../core/graph/generators';
import { networkOf, startService } from '../../../support/service';

const SIZE = 12;
const nodes = [...Array(SIZE).keys()];
const numbers = (name, value) => ({ name, kind: 'number', values: Float64Array.from(nodes, value) });
const texts = (name, value) => ({ name, kind: 'text', values: nodes.map(value) });
const network = networkOf(gridGraph(4, 3), [
  numbers('cost', (node) => 1 + (node % 3)),
  numbers('worth', (node) => node % 4),
  numbers('noise', (node) => 0.1 + node / 10),
  numbers('gappy', (node) => (node === 5 ? NaN : 1)),
  texts('fee', (node) => (node === 0 ? '$1,200.50' : '$50')),
  texts('row', (node) => `r${Math.floor(node / 4)}`),
  texts('a=b', (node) => (node < 3 ? 'yes' : 'No')),
]);

const unit = (node) => nodes.map((other) => Number(other === node));
const indexOf = ({ id }) => Number(id.slice(1));
const linked = (a, b) => Math.abs((a % 4) - (b % 4)) + Math.abs((a >> 2) - (b >> 2)) === 1;
const prior = nodes.map((a) =>
  nodes.map((b) => (a === b ? nodes.filter((c) => linked(a, c)).length + 1 / SIZE : -Number(linked(a, b)))),
);

/** tr W (Ω₀ + Σ ccᵀ / σ²)⁻¹, densely. */
function objective(rows, { sigmas = rows.map(() => 0.1), weights = nodes.map(() => 1), base = prior } = {}) {
  const precision = new Matrix(base);
  rows.forEach((row, at) =>
    precision.add(
      Matrix.columnVector(row)
        .mmul(Matrix.rowVector(row))
        .div(sigmas[at] ** 2),
    ),
  );
  return inverse(precision)
    .diag()
    .reduce((total, variance, node) => total + weights[node] * variance, 0);
}

async function start() {
  const client = await startService({ network });
  const { plan } = client.service;
  const question = () => questionOf(client.project().document);
  await plan.configure({ changes: { method: 'variance' } });
  return {
    ...client,
    plan,
    question,
    stale: (id) =>
      isStale(
        client.project().document,
        question(),
        question().plan.plans.find((saved) => saved.id === id),
      ),
    answer: (id, status = 'answered') =>
      client.opened.edit('answer', (draft) => questionOf(draft).answers.push({ id, status, label: 1, time: 0 })),
    async planWith(changes) {
      await plan.configure({ changes });
      return plan.select({});
    },
  };
}

describe('constraints', () => {
  test('always hold, and the objective is that of the dense model', async () => {
    const { planWith } = await start();
    await fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray(nodes, { minLength: 6 }),
        fc.integer({ min: 3, max: 12 }),
        fc.boolean(),
        async (order, cap, exchanges) => {
          const [forbid, require, observed] = [order.slice(0, 3), order.slice(3, 4), order.slice(4, 6)];
          const ids = (list) => list.map((node) => `n${node}`);
          const plan = await planWith({
            ...{
              forbid: ids(forbid),
              require: ids(require),
              observed: ids(observed),
              budget: 4,
              spendingCap: cap,
              exchanges,
            },
            ...{ costColumn: 'cost', importanceColumn: 'worth', noiseColumn: 'noise' },
          });
          const picks = plan.picks.map(indexOf);
          expect(picks[0]).toBe(require[0]);
          expect(picks.filter((node) => forbid.includes(node) || observed.includes(node))).toEqual([]);
          expect(plan.spent).toBe(picks.reduce((total, node) => total + 1 + (node % 3), 0));
          expect(plan.spent).toBeLessThanOrEqual(cap);
          const all = [...observed, ...picks];
          const dense = objective(all.map(unit), {
            sigmas: all.map((node) => 0.1 + node / 10),
            weights: nodes.map((node) => node % 4),
          });
          expect(plan.picks.at(-1).objective).toBeCloseTo(dense, 8);
        },
      ),
      { numRuns: 25 },
    );
  });

  test('one type of node is picked and scored', async () => {
    const { planWith } = await start();
    const plan = await planWith({ only: 'row=r2', budget: 2 });
    const picks = plan.picks.map(indexOf);
    expect(picks.every((node) => node >= 8)).toBe(true);
    expect(plan.picks[1].objective).toBeCloseTo(
      objective(picks.map(unit), { weights: nodes.map((node) => Number(node >= 8)) }),
      8,
    );
  });

  test.each([
    ['a=b', [0, 1, 2]],
    ['a=b=yes', [0, 1, 2]],
    ['cost=3.0', [2, 5, 8, 11]],
    ['row = r0', [0, 1, 2, 3]],
  ])('the condition %s names its nodes', async (forbidWhere, expected) => {
    const { plan } = await start();
    await plan.configure({ changes: { forbidWhere } });
    expect([...(await plan.roles({})).forbid]).toEqual(expected);
  });

  test.each([
    [{ forbid: ['n99'] }, /no node with the id "n99"/],
    [{ forbidWhere: 'row=r7' }, /No node has "r7".*r0, r1, r2/],
    [{ forbidWhere: 'row' }, /Say which value/],
    [{ costColumn: 'price' }, /no column "price"/],
    [{ costColumn: 'gappy' }, /Node "n5" has nothing as its cost/],
    [{ forbid: ['n1'], require: ['n1'] }, /"n1" is required, but it is forbidden/],
    [{ spendingCap: 3 }, /needs costs/],
    [{ method: 'guess' }, /no method called "guess"/],
  ])('%j is refused', async (changes, message) => {
    const { planWith } = await start();
    await expect(planWith(changes)).rejects.toMatchObject({
      code: 'invalid-input',
      message: expect.stringMatching(message),
    });
  });

  test('a gap in the costs does not matter at a forbidden node', async () => {
    const { planWith } = await start();
    expect((await planWith({ costColumn: 'gappy', forbid: ['n5'], spendingCap: 3 })).picks).toHaveLength(3);
  });

  test('a target error sets the number of picks', async () => {
    const { planWith } = await start();
    const { picks } = await planWith({ targetError: 0.2 });
    expect(picks.map((pick) => Math.sqrt(pick.objective / SIZE) <= 0.2)).toEqual(
      picks.map((_, at) => at === picks.length - 1),
    );
  });
});

describe('measurements and priors', () => {
  const rowMean = (row) => nodes.map((node) => Number(node >> 2 === row) / 4);

  test('group averages count answered nodes and earlier results, and avoid forbidden nodes', async () => {
    const { plan, planWith, answer, opened } = await start();
    await plan.measure({ source: { kind: 'groups', column: 'row' } });
    await answer('n6');
    await opened.edit('measure', (draft) =>
      questionOf(draft).plan.measured.push({ id: 'row: r1', status: 'answered', label: 2, time: 0 }),
    );
    const made = await planWith({ forbid: ['n0'] });
    expect(made.picks.map(({ id }) => id)).toEqual(['row: r2']);
    expect(made.picks[0].objective).toBeCloseTo(objective([unit(6), rowMean(1), rowMean(2)]), 8);
    expect(made.lowerBound).toBeUndefined();
    expect(made.noGuarantee).toBeDefined();
  });

  test('an edge is named for the difference that it measures', async () => {
    const { plan, planWith } = await start();
    await plan.measure({ source: { kind: 'edges' } });
    const [{ id, objective: found }] = (await planWith({ budget: 1 })).picks;
    const [from, to] = id.split(' - ').map((end) => indexOf({ id: end }));
    expect(found).toBeCloseTo(objective([nodes.map((node) => Number(node === from) - Number(node === to))]), 8);
  });

  test('C comes from a file', async () => {
    const { plan, planWith, file } = await start();
    const rows = 'row,node,value\npool,n0,0.5\npool,n11,2\nfaint,n3,0.001\n';
    await plan.measure({ source: { kind: 'file', file: await file('c.csv', rows) } });
    const [pick] = (await planWith({ budget: 1 })).picks;
    expect(pick.id).toBe('pool');
    expect(pick.objective).toBeCloseTo(objective([nodes.map((node) => ({ 0: 0.5, 11: 2 })[node] ?? 0)]), 8);
  });

  test.each([
    [-0.4, true],
    [0.4, false],
  ])('Ω₀ with %d beside the diagonal is used, and is Stieltjes: %s', async (beside, stieltjes) => {
    const { plan, planWith, file, question } = await start();
    const base = nodes.map((a) => nodes.map((b) => (a === b ? 1 : Math.abs(a - b) === 1 ? beside : 0)));
    await plan.loadPrior({ file: await file('prior.csv', base.map((row) => row.join()).join('\n')) });
    const made = await planWith({ budget: 2 });
    expect(question().plan.priorFile).toEqual({ name: 'prior.csv', stieltjes });
    expect(made.picks[1].objective).toBeCloseTo(objective(made.picks.map(indexOf).map(unit), { base }), 8);
    expect(made.lowerBound !== undefined).toBe(stieltjes);
  });
});

describe('saved plans', () => {
  test('a plan goes stale with its inputs, but not by being carried out', async () => {
    const { plan, planWith, stale, answer, service } = await start();
    const { id, picks } = await planWith({ budget: 2 });
    await answer(picks[0].id);
    expect(stale(id)).toBe(false);
    await plan.configure({ changes: { budget: 3 } });
    expect(stale(id)).toBe(true);
    await plan.restore({});
    expect(stale(id)).toBe(false);
    await answer(picks[1].id, 'uncheckable');
    expect(stale(id)).toBe(true);
    await service.project.undo();
    expect(stale(id)).toBe(false);
  });

  test('only a named plan outlasts the next, and undo brings back the other', async () => {
    const { plan, planWith, question, service } = await start();
    const sizes = () => question().plan.plans.map(({ picks }) => picks.length);
    await planWith({ budget: 1 });
    await plan.name({ name: 'Small' });
    await planWith({ budget: 2 });
    await expect(plan.name({ name: 'Small' })).rejects.toThrow(/already/);
    await planWith({ budget: 3 });
    expect(sizes()).toEqual([1, 3]);
    await service.project.undo();
    expect(sizes()).toEqual([1, 2]);
  });

  test('edits are scored against the plan that they began from', async () => {
    const { plan, planWith } = await start();
    const greedy = await planWith({ budget: 2, forbid: ['n7'] });
    await plan.edit({ picks: ['n0', 'n1', 'n2'] });
    const edited = await plan.edit({ picks: ['n0', 'n1'] });
    expect(edited.picks[1].objective).toBeCloseTo(objective([unit(0), unit(1)]), 8);
    expect(edited.editedFrom).toMatchObject({ picks: 2, objective: greedy.picks[1].objective });
    expect(edited.lowerBound).toBeUndefined();
    await expect(plan.edit({ picks: ['n7'] })).rejects.toThrow(/forbidden/);
  });

  test('editing a kept plan leaves it and the latest plan as they are', async () => {
    const { plan, planWith, question } = await start();
    const kept = await planWith({ budget: 2 });
    await plan.name({ name: 'Spring' });
    const latest = await plan.select({});
    await plan.edit({ plan: kept.id, picks: ['n0', 'n1'] });
    const edited = await plan.edit({ picks: ['n0'] });
    expect(edited.editedFrom.title).toBe('Spring, edited');
    expect(question().plan.plans.map(({ id }) => id)).toEqual([kept.id, latest.id, edited.id]);
    const next = await plan.select({});
    expect(question().plan.plans.map(({ id }) => id)).toEqual([kept.id, edited.id, next.id]);
  });

  test('replacing a pick keeps what was added by hand, and brings back nothing that was removed', async () => {
    const { plan, planWith, question, stale, service } = await start();
    const [first, second, third] = (await planWith({ budget: 3 })).picks.map(({ id }) => id);
    const added = network.ids.find((id) => ![first, second, third].includes(id));
    await plan.edit({ picks: [second, third, added] });
    const { id, picks } = await plan.replace({ pick: second });
    const open = network.ids.filter((other) => ![first, second, third, added].includes(other));
    const errorWith = (other) => objective([third, added, other].map((own) => unit(indexOf({ id: own }))));
    expect(picks.slice(0, 2).map((pick) => pick.id)).toEqual([third, added]);
    expect(picks[2].objective).toBeCloseTo(Math.min(...open.map(errorWith)), 8);
    expect([question().plan.constraints.forbid, stale(id)]).toEqual([[second], false]);
    await service.project.undo();
    expect(question().plan.constraints.forbid).toEqual([]);
  });

  test('a plan that runs out of nodes says why', async () => {
    const { planWith, answer } = await start();
    await answer('n0');
    await answer('n1', 'skipped');
    expect(shortfallOf(await planWith({ only: 'row=r0', forbid: ['n2'] }))).toBe(
      'Nothing is left to pick after 1 pick. Of the 12 nodes, 1 is already answered or observed, 8 are not among those where row=r0, 1 is forbidden and 1 is skipped or beyond checking.',
    );
  });

  test('costs may be sums of money', async () => {
    const { planWith } = await start();
    const { picks, spent } = await planWith({ costColumn: 'fee', spendingCap: 2600, require: ['n0', 'n1'] });
    expect([picks[0].cost, picks[1].cost, spent]).toEqual([1200.5, 50, 1750.5]);
  });

  test('picks arrive as they are found, and a cancelled plan keeps them', async () => {
    const { plan, question } = await start();
    const stop = new AbortController();
    const seen = [];
    const onUpdate = ({ pick }) => seen.push(pick.id) === 3 && stop.abort();
    await plan.select({}, { signal: stop.signal, onUpdate });
    expect(question().plan.plans[0].stoppedBy).toBe('cancelled');
    expect(question().plan.plans[0].picks.map(({ id }) => id)).toEqual(seen);
    expect(seen).toHaveLength(3);
  });

  test('the export has a row for each pick', async () => {
    const { plan, planWith, folder } = await start();
    const { picks } = await planWith({ budget: 2 });
    await plan.export({ path: join(folder, 'picks.csv') });
    const [header, ...rows] = readFileSync(join(folder, 'picks.csv'), 'utf8').trim().split('\r\n');
    expect(header).toBe('rank,id,gain,objective,expected_error,nodes_informed,reason,answer,note');
    expect(rows.map((row) => row.split(',').slice(0, 4).join())).toEqual(
      picks.map(({ id, gain, objective }, at) => [at + 1, id, gain, objective].join()),
    );
  });
});
