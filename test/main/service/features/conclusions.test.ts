import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeAudit, describeBasis, describeStopping, totalRows } from '../../../../core/contract/conclusions';
import { isStale } from '../../../../core/project/staleness';
import { openGrid, readCsv, sideOf, WIDTH } from './label/support';

const SIZE = WIDTH * 8;
const ids = Array.from({ length: SIZE }, (_, node) => `n${node}`);
const xOf = (id) => Number(id.slice(1)) % WIDTH;
const fraudOf = (id) => (xOf(id) === 0 ? 'fraud' : 'other');

async function start(goal) {
  const grid = await openGrid(goal);
  const { service, file } = grid;
  const add = async (some, labelOf, header = 'label') => {
    await service.label.import({
      labels: await file('a.csv', `id,${header}\n${some.map((id) => `${id},${labelOf(id)}\n`).join('')}`),
    });
    // The answers of one file share a time, which the next must not have.
    await new Promise((resolve) => setTimeout(resolve, 2));
  };
  const audit = async (size, seed = 1) => (await service.conclusions.startAudit({ size, seed })).sample;
  return { ...grid, add, audit, get: () => service.conclusions.get({}) };
}

describe('totals', () => {
  test('are the model’s opinion before an audit, rest on it after, and are exact at the end', async () => {
    const { add, audit, get } = await start('classes');
    await add(['n36', 'n37', 'n46'], sideOf);
    expect((await get()).totals.map(({ basis }) => basis)).toEqual(['model', 'model']);

    await add(await audit(30), sideOf);
    const { totals, audited } = await get();
    expect(audited).toBe(30);
    expect(totals[0].estimate + totals[1].estimate).toBe(SIZE);
    for (const { basis, lower, upper, estimate, share } of totals) {
      expect([basis, lower <= 48 && 48 <= upper, upper - lower < 36]).toEqual(['audit', true, true]);
      expect(share!.estimate).toBe(estimate / SIZE);
    }

    await add(ids, sideOf);
    expect((await get()).totals).toMatchObject(Array(2).fill({ estimate: 48, lower: 48, upper: 48 }));
  });

  test('of values take their name and unit from the file, and count only the nodes in question', async () => {
    const { service, add, audit, get } = await start('values');
    await service.plan.configure({ changes: { only: 'side=east' } });
    const pressureOf = (id) => 1013 + xOf(id) / 10;
    await add(['n0', 'n7', 'n47', 'n90'], pressureOf, 'pressure (hPa)');
    await add(await audit(20), pressureOf);
    const conclusions = await get();
    const [mean, sum] = conclusions.totals;
    expect([mean.name, sum.name, conclusions.nodes]).toEqual(['mean', 'sum', 48]);
    expect(mean.lower < 1013.85 && 1013.85 < mean.upper).toBe(true);
    expect(sum.estimate).toBeCloseTo(48 * mean.estimate, 6);
    expect(totalRows(conclusions)[0]).toMatchObject({
      title: 'Mean pressure',
      estimate: expect.stringMatching(/^1,013\.\d{2,3} hPa$/),
    });
  });

  test('allow any class for the nodes that could not be drawn', async () => {
    const { service, add, audit, get } = await start('classes');
    await service.plan.configure({ changes: { forbidWhere: 'x=0' } });
    await add(['n1', 'n9'], sideOf);
    await add(await audit(SIZE), sideOf);
    const conclusions = await get();
    expect(conclusions.totals.find(({ name }) => name === 'west')).toMatchObject({ lower: 40, upper: 48 });
    expect(describeBasis(conclusions)).toContain('8 nodes that could not be drawn');
  });

  test('need no answer before the audit, follow a merge of classes, and lapse with the nodes in question', async () => {
    const { service, add, audit, get } = await start('classes');
    await add(await audit(20), (id) => `column ${xOf(id) % 3}`);
    await add(await audit(20), (id) => `column ${xOf(id) % 3}`);
    await service.label.renameClass({ from: 'column 1', to: 'column 0' });
    const { totals, audited, audits } = await get();
    expect([audited, totals.length, audits[0].score, audits[1].score!.count]).toEqual([40, 2, undefined, 20]);
    expect(totals[0].lower <= 64 && 64 <= totals[0].upper).toBe(true);

    await service.plan.configure({ changes: { only: 'side=east' } });
    expect(describeBasis(await get())).toContain('have changed since the audit');
  });
});

describe('an audit', () => {
  test('scores the estimates as they were at the draw, beside guessing, on nodes that may be checked', async () => {
    const { service, add, audit, get, queued } = await start('classes');
    await service.plan.configure({ changes: { forbidWhere: 'row=0' } });
    await add(['n36', 'n41', 'n47'], sideOf);
    const { predicted, classes } = await service.label.estimates({});
    const sample = await audit(40);
    expect(await queued(100)).toEqual(sample);
    expect(sample.filter((id) => Number(id.slice(1)) < WIDTH || ['n36', 'n41', 'n47'].includes(id))).toEqual([]);
    await service.label.answer({ id: sample[0], status: 'uncheckable' });
    const checked = sample.slice(1, 30);
    await add(checked, sideOf);
    await service.label.renameClass({ from: 'west', to: 'sunset' });

    const right = checked.filter((id) => classes[predicted[id.slice(1)]] === sideOf(id)).length;
    const west = checked.filter((id) => sideOf(id) === 'west').length;
    const [result] = (await get()).audits;
    expect(result).toMatchObject({
      basis: 3,
      open: 10,
      passed: 1,
      score: { count: 29, guessing: Math.max(west, 29 - west) / 29 },
    });
    expect(result.score!.estimate).toBeCloseTo(right / 29, 12);
  });

  test('takes "not fraud" and "other" for the same in a search', async () => {
    const { service, add, audit, get } = await start('positives');
    await service.project.updateQuestion({ positiveClass: 'fraud' });
    await add(['n0', 'n12'], fraudOf);
    const { predicted, classes } = await service.label.estimates({});
    const sample = await audit(20);
    await add(sample, fraudOf);
    const right = sample.filter((id) => (classes[predicted[id.slice(1)]] === 'fraud') === (xOf(id) === 0)).length;
    expect(right).toBeGreaterThan(10);
    expect((await get()).audits[0].score!.estimate).toBeCloseTo(right / 20, 12);
  });

  test('counts no later answer once it is stopped, nor stray ones while it waits', async () => {
    const { service, add, audit, get } = await start('classes');
    await add(['n36', 'n47'], sideOf);
    const sample = await audit(40);
    await add(
      sample
        .slice(20)
        .filter((id) => sideOf(id) === 'west')
        .slice(0, 5),
      sideOf,
    );
    expect((await get()).audited).toBe(0);

    await add(sample.slice(0, 10), sideOf);
    await service.conclusions.stopAudit({});
    expect((await service.label.queue({ count: 1 })).items[0].origin).toBe('method');
    await add(sample.slice(10, 30), sideOf);
    const conclusions = await get();
    expect(describeAudit(conclusions.audits[0], conclusions)).toMatch(
      /^An audit of 40 random nodes was stopped after 10\./,
    );
    expect(conclusions.audited).toBe(10);
  });

  test('leaves a plan fresh, whether that is carried out or not, and the CSV of a stale one says so', async () => {
    const { service, project, question, add, audit, folder } = await start('values');
    await service.plan.configure({ changes: { budget: 6 } });
    const picks = (await service.plan.select({})).picks.map(({ id }) => id);
    const stale = () => isStale(project().document, question(), question().plan.plans[0]);
    const exported = async () => {
      await service.plan.export({ path: join(folder, 'plan.csv') });
      return readCsv(join(folder, 'plan.csv'))[0].stale;
    };
    await new Promise((resolve) => setTimeout(resolve, 2));
    await add(picks.slice(0, 3), xOf);
    const sample = await audit(10);
    await add(sample, xOf);
    expect([stale(), await exported()]).toEqual([false, undefined]);

    await add([ids.find((id) => ![...picks, ...sample].includes(id))], xOf);
    expect([stale(), await exported()]).toEqual([true, 'true']);
    await add(picks, xOf);
    expect(stale()).toBe(false);
  });
});

describe('a search', () => {
  async function search() {
    const started = await start('positives');
    await started.service.project.updateQuestion({ positiveClass: 'fraud' });
    return started;
  }

  test('keeps known cases, its own checks and those of every audit apart', async () => {
    const { service, add, audit, get } = await search();
    await add(['n0', 'n12', 'n24'], fraudOf);
    await service.label.answer({ id: 'n84', label: 'fraud', unasked: true });
    for (const id of ['n36', 'n1']) await add([id], fraudOf);
    const drawn: string[] = [];
    for (const size of [10, 5]) {
      drawn.push(...(await audit(size)));
      await add(drawn, fraudOf);
    }
    expect((await get()).search).toMatchObject({
      given: { checks: 4, hits: 4 },
      searched: { checks: 2, hits: 1 },
      audited: { checks: 15, hits: drawn.filter((id) => xOf(id) === 0).length },
    });
    const { curve, found } = (await get()).search!;
    expect(curve.at(-1)).toEqual([2, found]);
  });

  test('admits before an audit that far fewer or far more may be left than it expects', async () => {
    const { add, get } = await search();
    await add(ids.filter((id) => xOf(id) < 6).slice(0, 30), fraudOf);
    const { estimate, lower, upper } = (await get()).totals[0].unfound!;
    expect([lower < estimate / 2, upper > 2 * estimate]).toEqual([true, true]);
  });

  test('invents no total until it is told what to find, and knows little from known cases alone', async () => {
    const { service, add, get } = await start('positives');
    await add(['n0', 'n12', 'n24', 'n36'], fraudOf);
    await service.project.updateQuestion({ positiveClass: 'fraud' });
    expect((await get()).totals[0].unfound!.lower).toBeLessThan(4);

    const untold = await start('positives');
    await untold.add(['n0', 'n12', 'n5', 'n9'], fraudOf);
    expect((await untold.get()).totals).toEqual([]);
  });

  test('may not stop while it is finding, and may once it has run dry', async () => {
    const { add, get } = await search();
    const byColumn = ids.toSorted((one, other) => xOf(one) - xOf(other));
    for (const id of byColumn.slice(0, 7)) await add([id], fraudOf);
    expect(describeStopping((await get()).search!)).toMatch(/^A recall of 95% is not shown yet/);
    await add(byColumn.slice(7, 8), fraudOf);
    const { missesNeeded } = (await get()).search!;
    await add(byColumn.slice(8, 8 + missesNeeded), fraudOf);
    expect(describeStopping((await get()).search!)).toMatch(/^You may stop|^Every node/);
  });

  test('reads no order into a file, unless it is said to have one', async () => {
    const { service, add, get } = await search();
    await add(ids.toSorted((one, other) => xOf(one) - xOf(other)).slice(0, 90), fraudOf);
    await service.conclusions.setOptions({ options: { recall: 0.8 } });
    expect((await get()).search).toMatchObject({ reached: false, searched: { checks: 0 } });
    await service.conclusions.setOptions({ options: { recall: 0.8, inOrder: true } });
    expect((await get()).search).toMatchObject({ reached: true, given: { hits: 8 }, searched: { checks: 82 } });
  });
});

test.each([
  ['values', xOf],
  ['classes', sideOf],
])('more checks for %s are expected to leave no more error', async (goal, labelOf) => {
  const { service, add } = await start(goal);
  await add(
    ids.filter((_, node) => node % 7 === 0),
    labelOf,
  );
  const { error, after } = (await service.conclusions.learningCurve({}))!;
  expect(after.map(({ checks }) => checks)).toEqual([10, 50]);
  expect([error > after[0].error, after[0].error > after[1].error, after[1].error > 0]).toEqual([true, true, true]);
});
