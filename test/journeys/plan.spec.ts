import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import Papa from 'papaparse';
import { expect, test, type Workbench } from './fixtures';
import { expectAccessible, goTo, gridEdges, openGraph, snap } from './helpers';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole('radio', { name }).check();
const picks = (page: Page) => page.getByRole('list', { name: 'Picks' }).getByRole('listitem');

async function enter(page: Page, label: string, text: string) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press('Tab');
}

async function exported(workbench: Workbench) {
  const path = await workbench.saved(() => button(workbench.page, 'Export CSV').click());
  return Papa.parse<Record<string, string>>(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true }).data;
}

/** A 12 × 8 grid of sites. The two western columns are wet, and costs run from 1 to 3. */
function sites() {
  const nodes = Array.from({ length: 96 }, (_, at) => {
    const [x, y] = [at % 12, Math.floor(at / 12)];
    const data = { x, y, ground: x < 2 ? 'wet' : 'dry', cost: 1 + ((x + 2 * y) % 3), row: `r${y}` };
    return `<node id="s${at}">${Object.entries(data)
      .map(([key, value]) => `<data key="${key}">${value}</data>`)
      .join('')}</node>`;
  });
  const edges = nodes.flatMap((_, at) =>
    [at % 12 < 11 ? at + 1 : 96, at + 12]
      .filter((to) => to < 96)
      .map((to) => `<edge source="s${at}" target="s${to}"/>`),
  );
  const keys = Object.entries({ x: 'double', y: 'double', ground: 'string', cost: 'double', row: 'string' }).map(
    ([name, type]) => `<key id="${name}" for="node" attr.name="${name}" attr.type="${type}"/>`,
  );
  return `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">${keys.join('')}<graph edgedefault="undirected">${nodes.join('')}${edges.join('')}</graph></graphml>`;
}

test('from a file to the exported picks', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('path.csv', 'source,target\na,b\nb,c\nc,d\nd,e\n'), 'Plan');
  await tab(page, 'Model');
  await enter(page, 'Strength', '1');
  // Two entries at once, so that the first is not yet saved when the second is made.
  const fields = await Promise.all(
    ['Anchor', 'Measurement noise (σ)'].map((label) => page.getByLabel(label, { exact: true }).elementHandle()),
  );
  await page.evaluate((inputs) => {
    inputs.forEach((input, at) => {
      input.value = ['0', '0.5'][at];
      for (const type of ['input', 'change']) input.dispatchEvent(new Event(type));
    });
  }, fields);
  await expectAccessible(page);
  await snap(page, 'plan-model');
  await page.getByLabel('Budget', { exact: true }).fill('2');
  await page.keyboard.press('Enter');
  await expect(picks(page)).toHaveCount(2);

  // On a path, a node's variance is σ² plus its distance from the one observed node: 5 · 0.25 + 2 + 1 + 1 + 2.
  // Observing an end then removes ‖Σe‖² / (σ² + Σ_aa) = (2.25² + 1.25² + 3 · 0.25²) / 2.5.
  const [first, second] = await exported(workbench);
  expect(first).toMatchObject({ rank: '1', id: 'c', gain: '' });
  expect(Number(first.objective)).toBeCloseTo(7.25, 9);
  expect(second).toMatchObject({ rank: '2', id: 'a' });
  expect(Number(second.gain)).toBeCloseTo(2.725, 9);
  expect(Number(second.objective)).toBeCloseTo(4.525, 9);
});

test('a constrained plan, kept, edited and compared', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('sites.graphml', sites()), 'Plan');
  await button(page, 'Make plan').click();
  await button(page, 'Keep').click();
  await page.getByLabel('Name', { exact: true }).fill('No limits');
  await page.keyboard.press('Enter');
  await expect(button(page, 'Plan: No limits')).toBeVisible();

  await tab(page, 'Constraints');
  await button(page, /^Forbidden/).click();
  await page.getByLabel('Forbidden where').selectOption('ground');
  await page.getByLabel('is', { exact: true }).selectOption('wet');
  await expect(button(page, '16 nodes')).toBeVisible();
  await page.getByLabel('Search the nodes').fill('s95');
  await page.getByRole('row', { name: 's95' }).click();
  await button(page, /^Required/).click();
  await button(page, 'Require the selection').click();
  await page.getByLabel('Cost', { exact: true }).selectOption('cost');
  await enter(page, 'Spending cap', '9');
  await page.getByLabel('Search the nodes').fill('');
  await expectAccessible(page);
  await snap(page, 'plan-constraints');
  await tab(page, 'Picks');
  await expect(page.getByText('Stale', { exact: true })).toBeVisible();

  await button(page, 'Make plan').click();
  await expect(button(page, 'Plan: Latest plan')).toBeVisible();
  const rows = await exported(workbench);
  const places = rows.map(({ id }) => Number(id.slice(1)));
  expect(places[0]).toBe(95);
  expect(places.filter((at) => at % 12 < 2)).toEqual([]);
  const costs = places.map((at) => 1 + (((at % 12) + 2 * Math.floor(at / 12)) % 3));
  expect(rows.map(({ cost }) => Number(cost))).toEqual(costs);
  expect(costs.reduce((total, cost) => total + cost)).toBe(9);

  await picks(page).nth(1).getByRole('button').click();
  await expect(picks(page).nth(1)).toContainText(/removes [\d.]+% of the squared error left and informs \d+ nodes/);
  await expectAccessible(page);
  await snap(page, 'plan-reason');
  await button(page, 'Remove').click();
  await expect(page.getByText(/With 1 fewer check, the expected error is [\d.]+% higher/)).toBeVisible();
  await button(page, 'Undo edit the plan').click();
  await expect(picks(page)).toHaveCount(rows.length);

  await button(page, 'Compare plans').click();
  await expect(page.getByRole('table', { name: 'Plans', exact: true }).getByRole('row')).toHaveText([
    /Plan/,
    /No limits.*stale/,
    /Latest plan/,
  ]);
  await expectAccessible(page);
  await snap(page, 'plan-compare');
});

test('pooled tests by a column, to a target error', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('sites.graphml', sites()), 'Plan');
  await tab(page, 'Model');
  await page.getByLabel('A check measures (C)').selectOption('The average of a group, by row');
  await enter(page, 'Budget', '');
  await enter(page, 'Target error', '0.78');
  await button(page, /^Use the paper's method/).click();
  await expect(page.getByText(/guarantee/)).toBeVisible();
  await snap(page, 'plan-groups');
  const rows = await exported(workbench);
  expect(rows[0].id).toMatch(/^row: r[34]$/);
  expect(rows[0].nodes.split('; ')).toHaveLength(12);
  expect(rows.map((row) => Number(row.expected_error) <= 0.78)).toEqual(rows.map((_, at) => at === rows.length - 1));
  await tab(page, 'Method');
  await expectAccessible(page);
  await snap(page, 'plan-method');
});

test('a bad budget is named and makes no plan', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('path.csv', 'source,target\na,b\nb,c\n'), 'Plan');
  await page.getByLabel('Budget', { exact: true }).fill('2.5');
  await button(page, 'Make plan').click();
  await expect(page.getByText('Enter a whole number.')).toBeVisible();
  await expect(page.getByText('No plan yet')).toBeVisible();
});

test('numbers are read as people write them, and nothing runs while one is invalid', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('sites.graphml', sites()), 'Plan');
  await tab(page, 'Model');
  await enter(page, 'Measurement noise (σ)', '0,05');
  await expect(page.getByLabel('Measurement noise (σ)')).toHaveValue('0.05');
  await tab(page, 'Constraints');
  await page.getByLabel('Cost', { exact: true }).selectOption('cost');
  await page.getByLabel('Spending cap').fill('12 or so');
  await button(page, 'Make plan').click();
  await expect(page.getByText('Correct “Spending cap” first')).toBeVisible();
  await expect(page.getByLabel('Spending cap')).toBeFocused();
  await snap(page, 'plan-invalid');
  await page.getByLabel('Budget', { exact: true }).press('Enter');
  await expect(page.getByLabel('Spending cap')).toBeFocused();

  await page.getByLabel('Spending cap').fill('$1,000');
  await button(page, 'Make plan').click();
  await expect(page.getByText(/cost \d+ of 1,000/)).toBeVisible();
  await expect(page.getByLabel('Budget', { exact: true })).toHaveValue('10');
  await expect(picks(page)).toHaveCount(10);

  await button(page, 'Filter the table').click();
  await page.getByLabel('Column', { exact: true }).selectOption({ label: 'cost' });
  await page.getByLabel('Value', { exact: true }).fill('two');
  await button(page, 'Add filter').click();
  await page.getByLabel('Value', { exact: true }).fill('2,5');
  await button(page, 'Add filter').click();
  await expect(page.getByText('32 of 96')).toBeVisible();
  await page.reload();
  await expect(button(page, 'cost is at least 2.5')).toBeVisible();
});

test("changing a condition's column lifts the old rule, and waits for a value", async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('sites.graphml', sites()), 'Plan');
  await tab(page, 'Constraints');
  await button(page, /^Forbidden/).click();
  await page.getByLabel('Forbidden where').selectOption('ground');
  await page.getByLabel('is', { exact: true }).selectOption('wet');
  await expect(button(page, '16 nodes')).toBeVisible();
  await page.getByLabel('Forbidden where').selectOption('row');
  await expect(button(page, '16 nodes')).toBeHidden();
  await button(page, 'Make plan').click();
  await expect(page.getByLabel('is', { exact: true })).toBeFocused();
  await page.getByLabel('is', { exact: true }).selectOption('r3');
  await expect(button(page, '12 nodes')).toBeVisible();
});

test('a prior without ids waits for its order, and an error goes with an undo', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('path.csv', 'source,target\nc,a\na,b\n'), 'Plan');
  await tab(page, 'Model');
  const load = (content: string) =>
    workbench.choose(workbench.file('prior.csv', content), () => button(page, /^Load Ω₀/).click());
  await load('9,0,0\n0,1,0\n0,0,5\n');
  await expect(page.getByText('prior.csv names no nodes')).toBeVisible();
  await snap(page, 'plan-order');
  await button(page, 'Sorted by id').click();
  await expect(page.getByText('Prior (Ω₀): prior.csv')).toBeVisible();
  await button(page, 'Make plan').click();
  await expect(picks(page)).toHaveText([/b/, /c/, /a/]);

  await tab(page, 'Model');
  await load('row,column,value\na,a,1\n');
  await expect(page.getByRole('alert')).toContainText('no entry for');
  await snap(page, 'notice');
  await button(page, /^Undo/).click();
  await expect(page.getByRole('alert')).toBeHidden();
});

test('the target outlives a change of goal, a stale pick shows as forbidden, and Unmark says why not', async ({
  workbench,
}) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('sites.graphml', sites()), 'Plan');
  await enter(page, 'Target error', '0.5');
  await goTo(page, 'Evaluate');
  await page.getByLabel('I want to').selectOption({ label: 'Sort nodes into classes' });
  await page.getByLabel('I want to').selectOption({ label: 'Estimate values everywhere' });
  await goTo(page, 'Plan');
  await expect(page.getByLabel('Target error')).toHaveValue('0.5');

  for (const [at, season] of ['spring', 'summer', 'autumn'].entries()) {
    await enter(page, 'Budget', String(4 + 3 * at));
    await button(page, 'Make plan').click();
    await button(page, 'Keep').click();
    await page
      .getByLabel('Name', { exact: true })
      .fill(`The survey of all the sites in the northern district, ${season}`);
    await page.keyboard.press('Enter');
  }
  await button(page, 'Compare plans').click();
  await snap(page, 'plan-long-names');
  await button(page, 'Graph').click();

  await tab(page, 'Constraints');
  await button(page, /^Forbidden/).click();
  await page.getByLabel('Forbidden where').selectOption('ground');
  await page.getByLabel('is', { exact: true }).selectOption('dry');
  await button(page, '80 nodes').click();
  await button(page, 'Unmark').click();
  await expect(page.getByText('80 selected nodes are still forbidden, by the condition ground=dry')).toBeVisible();
  await page.keyboard.press('Escape');
  await snap(page, 'plan-forbidden');
});

test('every value of a column can be a condition, a price is a cost, and a title is used at once', async ({
  workbench,
}) => {
  const { page } = workbench;
  const nodes = Array.from(
    { length: 3200 },
    (_, at) => `node [ id ${at} street "st ${at % 400}" code "c${at}" fee "$${10 + (at % 3)}" ]`,
  );
  const edges = nodes.map((_, at) => `edge [ source ${at} target ${(at + 1) % 3200} ]`);
  await openGraph(workbench, workbench.file('ring.gml', `graph [ ${nodes.join('\n')} ${edges.join('\n')} ]`), 'Plan');
  await tab(page, 'Constraints');
  await page.getByLabel('Cost', { exact: true }).selectOption('fee');
  await page.getByLabel('Pick and score only where').selectOption('code');
  await page.getByRole('textbox', { name: 'is', exact: true }).fill('c3199');
  await button(page, 'Make plan').click();
  await expect(picks(page)).toHaveText([/3199/]);
  await expect(page.getByText('cost 11')).toBeVisible();
  await tab(page, 'Constraints');
  await page.getByLabel('Pick and score only where').selectOption('street');
  await page.getByRole('combobox', { name: 'is', exact: true }).selectOption('st 399');
  await button(page, 'Make plan').click();
  await expect(picks(page)).toHaveCount(8);

  await goTo(page, 'Report');
  await page.getByLabel('Title', { exact: true }).fill('Typed last');
  expect(await workbench.saved(() => button(page, 'Save PDF…').click())).toMatch(/Typed last\.pdf$/);
});

test('a failure behind a button is shown', async ({ workbench }) => {
  const { page } = workbench;
  await workbench.choose(workbench.file('broken.sonde', 'no project'), () => button(page, 'Open a file…').click());
  await expect(page.getByRole('alert')).toContainText('broken.sonde');
});

test('the paper’s method is one click, and its chart with the bound can be saved', async ({ workbench }) => {
  const { page } = workbench;
  await button(page, /Weather stations/).click();
  await goTo(page, 'Plan');
  await button(page, 'Make plan').click();
  await expect(page.getByText(/^No guarantee applies/)).toBeVisible();
  await tab(page, 'Model');
  await button(page, /^Use the paper's method/).click();
  await expect(page.getByText('guaranteed', { exact: true })).toBeVisible();
  await picks(page).first().getByRole('button').click();
  await snap(page, 'plan-map');
  await button(page, 'Save picture: Error against budget').click();
  const chart = await workbench.saved(() => page.getByRole('menuitem', { name: 'Save as SVG' }).click());
  expect(readFileSync(chart, 'utf8')).toMatch(/^<svg[^]*Expected error[^]*no plan does better/);
});

test('a long plan is stopped and keeps its picks', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('grid.csv', gridEdges(175)), 'Plan');
  await page.getByLabel('Budget', { exact: true }).fill('30000');
  await button(page, 'Make plan').click();
  await expect(page.getByText(/picks so far/)).toBeVisible();
  await button(page, 'Cancel: Planning').click();
  await expect(page.getByText(/Planning was cancelled after/)).toBeVisible();
  const rows = await exported(workbench);
  expect(rows.length).toBeGreaterThan(1);
  expect(rows.length).toBeLessThan(30_000);
});
