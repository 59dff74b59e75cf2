import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeConclusions, totalRows } from '../../../core/contract/conclusions';
import { describeEstimates } from '../../../core/contract/label';
import { gridGraph } from '../../../core/graph/generators';
import { probabilityOf } from '../../../core/goals/estimates';
import { ratingsFiles, stations } from '../attachment/support';
import { networkOf, startService } from '../../support/service';
import { numberIn, pagesOf, poppler, proseOf, rowsOf, withoutPoppler } from './poppler';

const [WIDTH, HEIGHT] = [10, 6];
const nodes = [...Array(WIDTH * HEIGHT).keys()];
const sideOf = (node) => (node % WIDTH < 4 ? 'west' : 'east');
const heightOf = (node) => 20 + (node % WIDTH) - Math.floor(node / WIDTH) / 2;
const field = () =>
  networkOf(gridGraph(WIDTH, HEIGHT), [
    { name: 'side', kind: 'text', values: nodes.map(sideOf) },
    { name: 'slope', kind: 'number', values: Float64Array.from(nodes, (node) => heightOf(node) + 3 * Math.sin(node)) },
  ]);

async function start(network: object | undefined = field()) {
  const started = await startService({ network });
  const { service, folder } = started;
  return {
    ...started,
    useColumns: (attributes) =>
      service.project.updateQuestion({ settings: { ...started.project().document.questions[0].settings, attributes } }),
    async plan(goal, changes = {}) {
      await service.project.updateQuestion({ goal, positiveClass: goal === 'positives' ? 'west' : undefined });
      await service.plan.configure({ changes });
      return service.plan.select({});
    },
    async answer(picks, labelOf) {
      for (const { id } of picks) await service.label.answer({ id, label: labelOf(Number(id.slice(1))) });
    },
    async report() {
      const path = join(folder, 'report.pdf');
      const { sections } = await service.report.save({ path });
      const pages = proseOf(path);
      const text = pages.join(' ');
      expect(text).not.toMatch(/undefined|NaN|Infinity|\[object|�/);
      expect(pages[1]).toMatch(/^Contents/);
      return { path, sections, first: pages[0], text, rows: pagesOf(path).flatMap(rowsOf) };
    },
  };
}

const withoutSpaces = (text) => text.replace(/[\s"“”]/g, '');

/** The numbers that a pattern's groups match. */
function figures(text, pattern) {
  expect(text).toMatch(pattern);
  return text.match(pattern).slice(1).map(numberIn);
}

describe.skipIf(withoutPoppler)('a report, read back with poppler', () => {
  test('gives the picks, errors and bound of a plan for values', async () => {
    const { plan, report } = await start();
    const { picks, lowerBound, initialObjective } = await plan('values', { budget: 40, method: 'variance' });
    const errorOf = (objective) => Math.sqrt(objective / nodes.length);
    const { first, text, rows, path } = await report();

    expect(first).toContain(`Check 40 nodes, starting with ${picks[0].id}, ${picks[1].id}, ${picks[2].id}`);
    const [before, after] = figures(text, /It is ([\d.]+) before the plan.*? and ([\d.]+) at the end/);
    expect(before).toBeCloseTo(errorOf(initialObjective), 2);
    expect(after).toBeCloseTo(errorOf(picks[39].objective), 3);
    expect(figures(text, /in total squared error it is ([\d.]+\d)/)[0]).toBeCloseTo(lowerBound, 4);
    const [random, luckiest] = figures(
      text,
      /Under the model, 40 checks picked at random would leave an expected error of ([\d.]+).*?luckiest gave ([\d.]+)/,
    );
    expect(first).not.toMatch(/(?<!Least )expected error|random ones/);
    expect(text).toContain('Under the model, no plan of 40 checks gets the expected error below');
    expect(random).toBeGreaterThan(luckiest);
    expect(luckiest).toBeGreaterThan(after);

    // The appendix is folded into two halves, side by side.
    const halves = rows.flatMap((row) => [row.slice(0, 5), row.slice(5)]);
    picks.forEach(({ id, gain, objective, informs }, at) => {
      const [, , removes, left, informed] = halves.findLast(([rank, name]) => rank === String(at + 1) && name === id);
      expect(numberIn(removes)).toBeCloseTo((100 * gain) / (gain + objective), 0);
      expect(numberIn(left)).toBeCloseTo(errorOf(objective), 3);
      expect(numberIn(informed)).toBe(informs);
    });
    expect(text).toMatch(/Chen and Wei, .*Stieltjes.*Das and Isufi, /);
    expect(poppler('pdfimages', '-list', path).trim().split('\n')).toHaveLength(2);
  });

  test('gives the estimates of values, and the answer that looks wrong', async () => {
    const { plan, answer, report, service } = await start();
    const { picks } = await plan('values', { budget: 30 });
    await answer(picks.slice(0, 27), (node) => heightOf(node) + (`n${node}` === picks[0].id ? 30 : 0));
    const { mean, deviation, check } = await service.label.estimates({});
    const { first, text, rows } = await report();

    expect(first).toContain(`Next, check 3 nodes: ${picks[27].id}, ${picks[28].id} and ${picks[29].id}.`);
    expect(figures(first, /in turn, the error is ([\d.]+)/)[0]).toBeCloseTo(check.error, 1);
    const listed = rows.filter((row) => /^n\d+$/.test(row[0]) && / to /.test(row[3]));
    expect(listed).toHaveLength(nodes.length - 27);
    for (const [id, estimate, spread] of listed) {
      expect(Math.abs(numberIn(estimate) - mean[id.slice(1)])).toBeLessThan(0.051);
      expect(Math.abs(numberIn(spread) - deviation[id.slice(1)])).toBeLessThan(0.051);
    }
    expect(text).toMatch(new RegExp(`Answers that look wrong.*Standard deviations off ${picks[0].id} `));
  });

  test('gives the classes, and a trial against random picks', async () => {
    const { plan, answer, report, service } = await start();
    const { picks } = await plan('classes', { budget: 8 });
    expect((await report()).first).toMatch(/\d+% of the nodes lie within .* of a planned check, against \d+%/);

    await answer(picks, sideOf);
    const { methods } = await service.evaluate.compare({ truth: 'side', budgets: [4, 8], draws: 3 });
    const { first, text, sections } = await report();
    expect(first).toMatch(/tried with 8 checks where the truth is known, and scored by accuracy\. \w+ (wins|and)/);
    expect(first).toContain('The plan has been carried out');
    const scores = figures(text, /gets ([\d.]+)% of the other nodes right, against ([\d.]+)% for random/);
    scores.forEach((score, at) => expect(Math.abs(score - 100 * methods[at].points[1].score)).toBeLessThan(0.051));
    expect(sections).toEqual(['totals', 'data', 'plan', 'graph', 'estimates', 'comparison', 'method', 'settings']);
  });

  test('counts the positives found, and gives the chances of the next', async () => {
    const { plan, answer, report, service } = await start();
    const { picks } = await plan('positives', { budget: 8 });
    expect((await report()).first).toContain('as many members of the class “west” as possible');

    await answer(picks, sideOf);
    await plan('positives');
    const found = picks.filter(({ id }) => sideOf(Number(id.slice(1))) === 'west').length;
    const { first, rows } = await report();
    const estimates = await service.label.estimates({});
    const open = nodes.filter((node) => !picks.some(({ id }) => id === `n${node}`));
    const best = Math.max(...open.map((node) => probabilityOf(estimates, node, estimates.classes.indexOf('west'))));
    const [lead, percent] = figures(first, /best chance in n(\d+) \(([\d.]+)%/);
    expect(Math.abs(percent - 100 * best)).toBeLessThan(0.51);
    expect(rows.map((row) => row.slice(0, 3))).toContainEqual(['1', `n${lead}`, `${percent}%`]);
    expect(first).toContain(`${found} nodes of the class “west” are known`);
    expect(first).not.toContain('Unreliable');
  });

  test.each([
    ['values', (node) => 1013 + heightOf(node) / 20],
    ['classes', sideOf],
    ['positives', sideOf],
  ])('says for %s what the window and the command line say, before an audit and after', async (goal, labelOf) => {
    const { plan, answer, report, service, useColumns, project } = await start();
    await useColumns(['slope']);
    await service.conclusions.setOptions({ options: { unit: 'hPa' } });
    await answer((await plan(goal, { budget: 12 })).picks, labelOf);
    for (const basis of ['model', 'audit']) {
      const conclusions = await service.conclusions.get({});
      const { first, text, rows } = await report();
      for (const finding of describeConclusions(conclusions, await service.conclusions.learningCurve({}))) {
        expect(withoutSpaces(text)).toContain(withoutSpaces(finding.text));
      }
      for (const finding of describeEstimates(project().document.questions[0], await service.label.estimates({}))) {
        expect(withoutSpaces(text)).toContain(withoutSpaces(finding.text));
      }
      expect(first).toContain('with the links and the column “slope”');
      expect(text).toContain('Columns that the model uses slope Columns that are not used side');
      for (const { title, estimate, interval, share, total } of totalRows(conclusions)) {
        expect(total.basis).toBe(basis);
        expect(rows.map((row) => row.slice(0, share ? 4 : 3))).toContainEqual(
          [title, estimate, interval, share].filter(Boolean),
        );
      }
      expect(/In the model’s opinion, the (mean|largest|60)/.test(first)).toBe(basis === 'model');
      expect(text).not.toContain('Stale');
      const { sample } = await service.conclusions.startAudit({ size: 15, seed: 0 });
      await answer(
        sample.map((id) => ({ id })),
        labelOf,
      );
    }
  });

  test('gives one expected error in the data’s unit, and claims no bound for the default method', async () => {
    const { plan, answer, report, service, useColumns } = await start();
    await useColumns(['slope']);
    await service.conclusions.setOptions({ options: { unit: 'm', above: 2400 } });
    await answer((await plan('values', { budget: 12 })).picks, (node) => 100 * heightOf(node) + 70 * Math.cos(node));
    await plan('values', { budget: 10 });
    const { deviation } = await service.label.estimates({});
    const { first, text } = await report();

    const [now, later] = figures(first, /typical node is ([\d.]+) m now, and would be ([\d.]+) m after 10/);
    const [before, after] = figures(text, /It is ([\d.]+) m before the plan.*? and ([\d.]+) m at the end/);
    const [random] = figures(text, /at random would leave an expected error of ([\d.]+) m/);
    expect(now / Math.sqrt(deviation.reduce((sum, own) => sum + own ** 2, 0) / nodes.length)).toBeCloseTo(1, 1);
    expect(now / before).toBeCloseTo(1, 1);
    expect(later / after).toBeCloseTo(1, 1);
    expect(random).toBeLessThan(before);
    expect(random).toBeGreaterThan(0.95 * after);
    expect(text).toContain('Each node’s chance of being above 2,400 m');
    expect(text).toContain('none is claimed');
    expect(text).not.toMatch(/supermodular \[1\]|no plan of|not in the unit/);
  });

  test('warns on page one of a column that gives the answers away', async () => {
    const { plan, answer, report, useColumns } = await start();
    await useColumns(['side']);
    await answer((await plan('classes', { budget: 30 })).picks, sideOf);
    expect((await report()).first).toContain('The column “side” all but equals the answers');
  });

  test('takes a plan that the queue has moved on from as spent, not as stale', async () => {
    const { plan, answer, report, service } = await start();
    const { picks } = await plan('classes', { budget: 4 });
    const others = nodes.map((node) => ({ id: `n${node}` })).filter(({ id }) => !picks.some((pick) => pick.id === id));
    await answer([picks[0], picks[1], others[0]], sideOf);
    expect((await report()).first).toContain('The budget of 4 checks has 1 left');
    await answer([others[9]], sideOf);
    const { text, sections } = await report();
    expect(text).toContain('the budget of 4 checks is spent');
    expect(text).not.toMatch(/stale|Next, check/i);
    expect(sections).not.toContain('plan');

    await service.plan.configure({ changes: { forbid: ['n0'] } });
    expect((await report()).first).toContain('Stale');
  });

  test('marks stale and estimated results, and compares no stale plan with chance', async () => {
    const { plan, report, service, opened } = await start();
    await service.report.configure({ omit: ['data', 'method', 'graph'] });
    await plan('values', { budget: 4 });
    expect((await report()).text).not.toMatch(/Stale|Estimated/);

    await opened.edit('estimate', (draft) => void (draft.questions[0].plan.plans[0].exact = false));
    await service.plan.configure({ changes: { forbid: ['n0'] } });
    const { first, text } = await report();
    expect(first).toMatch(/Stale The graph.*Estimated The scores/);
    expect(text).not.toContain('picked at random would');
    expect(text).toMatch(/The plan Stale Estimated.*Error against budget Stale Estimated/);
  });

  test('describes a plan of pooled measurements under a free level', async () => {
    const { plan, report, service, project } = await start();
    await service.project.updateQuestion({ settings: { ...project().document.questions[0].settings, anchor: 0 } });
    await service.plan.measure({ source: { kind: 'groups', column: 'side' } });
    await plan('values', { budget: 2 });
    await service.label.answer({ id: 'side: west', measurement: true, label: 4.5 });
    const { first, text } = await report();
    expect(first).toContain('Next, take 1 measurement: side: east.');
    expect(text).toContain('Averages by side');
  });

  test('leads with the model in a project of ratings', async () => {
    const { service, file, report } = await start(null);
    const texts = ratingsFiles();
    const source = { ratings: await file('ratings.csv', texts.ratings), items: await file('films.csv', texts.items) };
    const { evaluation } = await service.arrivals.train({ source });
    const { first, rows, sections, text } = await report();

    expect(first).toContain('how each user will rate an item');
    expect(figures(first, /margin of ±([\d.]+\d)/)[0]).toBeCloseTo(evaluation.halfWidth, 1);
    for (const { title, mae, rmse } of evaluation.results.slice(1, 3)) {
      const row = rows.find(([name]) => name === title);
      expect(numberIn(row[1])).toBeCloseTo(mae, 2);
      expect(numberIn(row[2])).toBeCloseTo(rmse, 1);
    }
    expect(sections).toEqual(['data', 'graph', 'arrivals', 'method', 'settings']);
    expect(text).toMatch(/Convergence.*ratings\.csv [\d,]+ bytes, SHA-256/);
  });

  test('gives the predictions for newcomers', async () => {
    const { service, report, project, chunk } = await start(stations(120, 0, 4));
    await service.arrivals.train({ source: { value: 'temperature' } });
    await service.arrivals.predict({});
    const { rows } = await report();
    const predictions = await chunk(project().document.arrivals.models[0].forecast.predictions);
    expect(predictions).toHaveLength(4);
    for (const { id, value } of predictions) {
      expect(numberIn(rows.find((row) => row[0] === id && / to /.test(row[2]))[1])).toBeCloseTo(value, 1);
    }
  });

  test('describes a graph of one node on which nothing has been done', async () => {
    const { report } = await start(networkOf(gridGraph(1, 1)));
    expect((await report()).first).toContain('This report only describes the data.');
  });

  test('gives long notes a section, so that page one keeps its answers', async () => {
    const { plan, report, service } = await start();
    await plan('values');
    await service.report.configure({ notes: `First.\r\n\r\n${'word '.repeat(900)}Last.`, omit: ['graph', 'method'] });
    const { first, text } = await report();
    expect(first).toContain('Against chance');
    expect(text).toContain('Contents 1 Notes 2');
    expect(text).toMatch(/Notes First\. word .* Last\./);
  });
});

test('the outline says what each section lacks, and an unknown section is refused', async () => {
  const { service, plan } = await start();
  const available = async () =>
    (await service.report.outline({})).sections.flatMap(({ id, lacking }) => (lacking ? [] : id));
  expect(await available()).toEqual(['data', 'graph', 'method', 'settings']);
  await plan('values');
  expect(await available()).toEqual(['data', 'plan', 'graph', 'error', 'method', 'settings']);
  await expect(service.report.configure({ omit: ['grpah'] })).rejects.toThrow(/no section called "grpah"/);
});
