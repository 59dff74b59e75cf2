import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import Papa from 'papaparse';
import { createRandom } from '../../core/random';
import { expect, test, type Workbench } from './fixtures';
import { expectAccessible, goTo, openGraph, snap } from './helpers';

const TEAMS = ['Design', 'Sales', 'Support'];

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole('radio', { name }).check();
const subject = (page: Page) => page.getByTestId('subject');
const tile = (page: Page, name: string) => page.locator('.tile', { hasText: name }).locator('.value');
const teamOf = (id: string) => TEAMS[Number(id.slice(1)) % 3];

/** 150 people in three teams, who mostly write within their own, and a pair whom nobody else knows. */
function staff() {
  const random = createRandom(1);
  const nodes = Array.from({ length: 152 }, (_, at) => {
    const data = `<data key="team">${teamOf(`p${at}`)}</data><data key="years">${1 + (at % 3) * 4 + (at % 2)}</data>`;
    return `<node id="p${at}">${data}</node>`;
  });
  const edges = ['<edge source="p150" target="p151"/>'];
  for (let one = 0; one < 150; one++) {
    for (let other = 0; other < one; other++) {
      const linked = one - other === 3 || random() < (one % 3 === other % 3 ? 0.09 : 0.004);
      if (linked) edges.push(`<edge source="p${one}" target="p${other}"/>`);
    }
  }
  const keys =
    '<key id="team" for="node" attr.name="team" attr.type="string"/><key id="years" for="node" attr.name="years" attr.type="double"/>';
  return `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">${keys}<graph edgedefault="undirected">${nodes.join('')}${edges.join('')}</graph></graphml>`;
}

async function start(workbench: Workbench, goal: string) {
  await openGraph(workbench, workbench.file('staff.graphml', staff()), 'Label');
  await workbench.page.getByLabel('I want to').selectOption({ label: goal });
  await workbench.page
    .getByLabel('Answer', { exact: true })
    .or(workbench.page.getByLabel('Class to find'))
    .first()
    .focus();
}

/** Types keys for the node on the card, waits for the next, and returns the one that was answered. */
async function reply(page: Page, keys: (id: string) => string) {
  const id = await subject(page).innerText();
  await page.keyboard.type(keys(id));
  await expect(subject(page)).not.toHaveText(id);
  return id;
}

async function exported(workbench: Workbench, name: string) {
  await tab(workbench.page, 'Files');
  const path = await workbench.saved(() => button(workbench.page, name).click());
  return Papa.parse<Record<string, string>>(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true }).data;
}

test('import, plan, label with the keyboard, undo, restart, resume and export', async ({ workbench }) => {
  let { page } = workbench;
  await openGraph(workbench, workbench.file('staff.graphml', staff()), 'Plan');
  await page.getByLabel('I want to').selectOption({ label: 'Sort nodes into classes' });
  await page.getByLabel('Budget', { exact: true }).fill('20');
  await button(page, 'Make plan').click();
  await expect(page.getByRole('list', { name: 'Picks' }).getByRole('listitem').first()).toBeVisible();
  await goTo(page, 'Label');
  await expect(subject(page)).toBeVisible();
  await snap(page, 'label-first');

  const classes: string[] = [];
  const keysFor = (id: string) => {
    if (classes.includes(teamOf(id))) return String(classes.indexOf(teamOf(id)) + 1);
    classes.push(teamOf(id));
    return `${teamOf(id)}\n`;
  };
  const answered: string[] = [];
  for (let count = 0; count < 11; count++) answered.push(await reply(page, keysFor));

  const skipped = await subject(page).innerText();
  await page.keyboard.press('ArrowRight');
  await expect(subject(page)).not.toHaveText(skipped);
  const givenUp = await reply(page, () => '?');
  const noted = await reply(page, (id) => `/Asked by phone\n${keysFor(id)}`);
  const undone = await reply(page, keysFor);
  await page.keyboard.press('Control+z');
  await expect(subject(page)).toHaveText(undone);
  await expect(tile(page, 'Answered')).toHaveText('12');
  await expect(tile(page, 'Left-out right')).toHaveText(/\d%/);
  await expectAccessible(page);
  await snap(page, 'label-queue');

  page = await workbench.restart();
  await page.getByRole('button', { name: /^staff/ }).click();
  await goTo(page, 'Label');
  await expect(tile(page, 'Answered')).toHaveText('12');
  await expect(page.getByText('8 to go')).toBeVisible();
  for (let count = 0; count < 8; count++) answered.push(await reply(page, keysFor));
  await expect(page.getByText('budget reached', { exact: true })).toBeVisible();
  await expect(button(page, 'write the report')).toBeVisible();
  expect(new Set([...answered, noted, skipped, givenUp]).size).toBe(22);

  const answers = await exported(workbench, 'Answers as CSV');
  expect(answers.find(({ id }) => id === noted)).toMatchObject({ label: teamOf(noted), note: 'Asked by phone' });
  expect(answers.find(({ id }) => id === skipped)).toMatchObject({ label: '', status: 'skipped' });
  expect(answers.find(({ id }) => id === givenUp)).toMatchObject({ label: '', status: 'cannot be checked' });
  for (const id of answered) expect(answers.find((answer) => answer.id === id)!.label).toBe(teamOf(id));

  const estimates = await exported(workbench, 'Estimates as CSV');
  expect(estimates).toHaveLength(152);
  expect(estimates.filter(({ id, estimate }) => estimate === teamOf(id)).length).toBeGreaterThan(135);
  const graph = await workbench.saved(() => button(page, 'Graph as GraphML').click());
  expect(readFileSync(graph, 'utf8')).toContain('attr.name="estimate"');
});

test('keys typed faster than they are saved all reach their nodes, in order', async ({ workbench }) => {
  const { page } = workbench;
  await start(workbench, 'Sort nodes into classes');
  await expect(page.getByTestId('next')).toBeVisible();
  const shown = [await subject(page).innerText(), (await page.getByTestId('next').innerText()).replace('Then ', '')];

  // Sent from inside the page, so that nothing is saved between the first key and the last.
  await page.keyboard.type('a\nb\n');
  const digits = '1221211222121121221211';
  await page.evaluate((keys) => {
    const press = (key: string, more = {}) =>
      document.activeElement!.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, ...more }));
    for (const key of keys) press(key);
    press('1', { repeat: true });
    press('1');
    press('z', { ctrlKey: true });
    press('2');
  }, digits);

  await expect(tile(page, 'Answered')).toHaveText('25');
  await expect(page.getByRole('button', { name: /^Correct .* · b$/ })).toBeVisible();
  const answers = await exported(workbench, 'Answers as CSV');
  expect(answers.map(({ label }) => ({ a: 1, b: 2 })[label]).join('')).toBe(`12${digits}2`);
  expect(answers.slice(0, 2).map(({ id }) => id)).toEqual(shown);
});

test('the class that is typed is the one that is saved', async ({ workbench }) => {
  const { page } = workbench;
  await start(workbench, 'Sort nodes into classes');
  await reply(page, () => 'high risk\n');
  await reply(page, () => 'high\n');
  await page.keyboard.type('14\n');
  await expect(page.getByRole('alert')).toContainText('In “14”, 1 answered at once');
  await page.keyboard.type('\n1\n');
  await expect(tile(page, 'Answered')).toHaveText('4');
  const answers = await exported(workbench, 'Answers as CSV');
  expect(answers.map(({ label }) => label)).toEqual(['high risk', 'high', '14', '1']);
});

test('correcting, merging classes, answering a selected node, and an audit', async ({ workbench }) => {
  const { page } = workbench;
  await start(workbench, 'Sort nodes into classes');
  for (let count = 0; count < 14; count++) await reply(page, (id) => `${teamOf(id)}\n`);

  const slip = await reply(page, () => 'Oops\n');
  await page.keyboard.press('ArrowLeft');
  await expect(subject(page)).toHaveText(slip);
  await page.keyboard.type('s');
  await snap(page, 'label-correct');
  await page.keyboard.press('Backspace');
  await page.keyboard.type(teamOf(slip).slice(0, 2).toLowerCase());
  await snap(page, 'label-complete');
  await page.keyboard.press('Tab');
  await reply(page, () => '\n');

  await page.getByRole('grid', { name: 'Nodes' }).evaluate((grid) => grid.scrollTo(0, 0));
  await page.getByRole('gridcell', { name: 'p1', exact: true }).click();
  await expect(subject(page)).toHaveText('p1');
  await reply(page, () => 'Selling\n');
  await tab(page, 'Answers');
  await expectAccessible(page);
  await snap(page, 'label-answers');
  await button(page, 'Change the class Selling').click();
  await page.getByRole('menuitem', { name: 'Merge into Sales' }).click();
  await button(page, 'Change the class Oops').click();
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await expect(page.getByRole('button', { name: /^Change the class/ })).toHaveCount(3);

  await tab(page, 'Totals');
  await expect(page.getByText('Model’s opinion', { exact: true })).toBeVisible();
  await expect(page.getByText(/would be \d+% after 10 more checks/)).toBeVisible();
  await snap(page, 'label-opinion');
  await page.getByLabel('Nodes to audit').fill('6');
  await button(page, 'Start an audit').click();
  await expect(page.getByText('Audit 1 of 6')).toBeVisible();
  await expect(page.getByRole('group', { name: 'Classes' })).not.toContainText('%');
  for (let count = 0; count < 6; count++) await reply(page, (id) => `${teamOf(id)}\n`);
  await expect(page.getByText(/An audit of 6 random nodes is complete.*\(95% interval.*guessing/)).toBeVisible();
  await button(page, 'See the totals').click();
  await expect(page.getByText('Audited', { exact: true })).toBeVisible();
  await expectAccessible(page);
  await snap(page, 'label-totals');
  for (const { id, label } of await exported(workbench, 'Answers as CSV')) expect(label).toBe(teamOf(id));
});

test('the queue goes out as CSV and comes back, with its faults listed', async ({ workbench }) => {
  const { page } = workbench;
  await start(workbench, 'Estimate values everywhere');
  await expect(subject(page)).toBeVisible();
  await page.keyboard.type('1,500\n');
  await expect(page.getByRole('alert')).toContainText('without commas');
  await page.keyboard.press('Escape');
  const first = await reply(page, () => '-2.5\n');

  const queue = await exported(workbench, 'Queue as CSV');
  expect(queue).toHaveLength(20);
  const filled = queue.map((row) => ({ ...row, label: row.years }));
  const faults = [
    { id: 'nobody', label: '3' },
    { id: first, label: '7' },
  ];
  const path = workbench.file('filled.csv', Papa.unparse([...filled, ...faults]));
  await workbench.choose(path, () => button(page, 'From a file…').click());
  await expect(page.getByRole('table', { name: 'Unknown ids' })).toContainText('nobody');
  await expect(page.getByRole('table', { name: 'Conflicts' })).toContainText('-2.5');
  await expect(tile(page, 'Answered')).toHaveText('1');
  await expectAccessible(page);
  await snap(page, 'label-import');
  await button(page, 'Take the later').click();
  await expect(page.getByText('Added 20 labels, replaced 1 label.')).toBeVisible();
  await tab(page, 'Queue');
  await expect(subject(page)).toBeVisible();
  await snap(page, 'label-values');

  await tab(page, 'Files');
  await button(page, 'From a column…').click();
  await page.getByRole('menuitem', { name: 'years' }).click();
  await button(page, 'Take the later').click();
  await tab(page, 'Queue');
  await expect(page.getByText('Nothing is left to ask')).toBeVisible();
  await snap(page, 'label-done');
});

test('a value that looks like a sentinel is taken at a second Enter', async ({ workbench }) => {
  const { page } = workbench;
  await start(workbench, 'Estimate values everywhere');
  await expect(subject(page)).toBeVisible();
  await page.keyboard.type('-9999\n');
  await expect(page.getByRole('alert')).toContainText('-9999 looks like a code');
  await snap(page, 'label-sentinel');
  await reply(page, () => '\n');
  await expect(tile(page, 'Answered')).toHaveText('1');
});

test('the goal positives counts what it finds', async ({ workbench }) => {
  const { page } = workbench;
  await start(workbench, 'Find as many positives as I can');
  await page.getByLabel('Class to find').fill('Sales');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('group', { name: 'Classes' })).toContainText('other');
  const asked: string[] = [];
  for (let count = 0; count < 20; count++) asked.push(await reply(page, (id) => (teamOf(id) === 'Sales' ? '1' : '2')));
  const found = asked.filter((id) => teamOf(id) === 'Sales').length;
  expect(found).toBeGreaterThan(12);
  await expect(tile(page, 'Found')).toHaveText(String(found));
  await snap(page, 'label-positives');
  await tab(page, 'Totals');
  await expect(page.getByText(/A recall of 95% is not shown yet/)).toBeVisible();
  await expect(page.getByRole('img', { name: 'Positives found' })).toBeVisible();
  await expectAccessible(page);
  await snap(page, 'label-stopping');
});

test('known cases move the card on, and are no hits of the search', async ({ workbench }) => {
  const { page } = workbench;
  await start(workbench, 'Find as many positives as I can');
  await page.getByLabel('Class to find').fill('Sales');
  await page.keyboard.press('Enter');
  const before = await subject(page).innerText();
  const known = ['p2', 'p5', 'p8', 'p0', 'p3', 'p6'].filter((id) => teamOf(id) !== teamOf(before));
  await tab(page, 'Files');
  const path = workbench.file(
    'known.csv',
    `id,label\n${known
      .slice(0, 3)
      .map((id) => `${id},Sales`)
      .join('\n')}`,
  );
  await workbench.choose(path, () => button(page, 'From a file…').click());
  await expect(tile(page, 'Found')).toHaveText('3');
  await expect(page.getByText('of 3 known')).toBeVisible();
  await tab(page, 'Queue');
  await expect(subject(page)).not.toHaveText(before);
});

test('pooled tests are answered by group', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('staff.graphml', staff()), 'Plan');
  await tab(page, 'Model');
  await page.getByLabel('A check measures (C)').selectOption({ label: 'The average of a group, by team' });
  await goTo(page, 'Label');
  await expect(subject(page)).toHaveText(/^team: /);
  await expect(page.getByText(/^The average of 5\d nodes/)).toBeVisible();
  const level = (name: string) => `${10 * (1 + TEAMS.indexOf(name.replace('team: ', '')))}\n`;
  await reply(page, level);
  await reply(page, level);
  await snap(page, 'label-groups');
  await page.keyboard.type(level(await subject(page).innerText()));
  await expect(page.getByText('Nothing is left to ask')).toBeVisible();
  const estimates = await exported(workbench, 'Estimates as CSV');
  expect(Number(estimates[0].estimate)).toBeLessThan(Number(estimates[2].estimate));
});
