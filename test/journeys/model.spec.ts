import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import Papa from 'papaparse';
import { distPath } from '../../main/paths';
import { expect, test } from './fixtures';
import { expectAccessible, goTo, openGraph, snap } from './helpers';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const tab = (page: Page, name: string) => page.getByRole('radio', { name }).check();
const subject = (page: Page) => page.getByTestId('subject');
const why = (page: Page) => page.getByRole('region', { name: 'Why', exact: true });
const tick = (page: Page, name: string) => page.getByRole('checkbox', { name, exact: true });
const figure = async (page: Page, name: string) =>
  Number(await page.locator('.tile', { hasText: name }).locator('.value').innerText());

test('a survey uses the ticked columns, says why, and maps the chance above a limit', async ({ workbench }) => {
  const { page } = workbench;
  const file = distPath('examples', 'wells.csv');
  const wells = Papa.parse<Record<string, string>>(readFileSync(file, 'utf8'), { header: true }).data;
  await openGraph(workbench, file, 'Plan');
  await expect(page.getByRole('group', { name: 'Attributes' })).toHaveText(/depth \(m\)\s*numbers\s*nitrate\s*numbers/);
  await expect(page.getByRole('checkbox', { checked: true })).toHaveCount(2);
  await expectAccessible(page);
  await snap(page, 'model-columns');
  await page.getByLabel('Budget', { exact: true }).fill('20');
  await button(page, 'Make plan').click();
  await expect(page.getByText(/no unit yet/)).toBeVisible();
  await button(page, 'Start labelling').click();
  for (let count = 0; count < 20; count++) {
    const asked = await subject(page).innerText();
    await page.keyboard.type(`${wells.find(({ id }) => id === asked)!.nitrate}\n`);
    await expect(subject(page)).not.toHaveText(asked);
  }

  await expect(page.getByText('The column "nitrate" all but equals your answers')).toBeVisible();
  await snap(page, 'model-copy');
  await button(page, 'It holds them: leave it out').click();
  await expect.poll(() => figure(page, 'Left-out error')).toBeGreaterThan(1);
  await expect(why(page)).toContainText(/The place: (up|down) by/);
  await expect(why(page)).not.toContainText('nitrate');

  await tab(page, 'Checks');
  await expect(page.getByRole('term').filter({ hasText: 'The place' })).toBeVisible();
  await page.getByRole('gridcell', { name: 'Well 2', exact: true }).click();
  await expect(page.getByRole('heading', { name: 'Well 2', exact: true })).toBeInViewport();
  await expect(why(page).getByRole('button')).toHaveText([/^Well/, /^Well/, /^Well/]);
  await expectAccessible(page);
  await snap(page, 'model-checks');

  await tab(page, 'Totals');
  await page.getByLabel('Count and map the nodes above').fill('30');
  await page.keyboard.press('Enter');
  await expect(button(page, /^Colour by/)).toContainText('Chance above 30');
  const counted = page.getByRole('row', { name: /above 30/ }).getByRole('cell');
  const truth = wells.filter(({ nitrate }) => Number(nitrate) > 30).length;
  expect(Math.abs(Number(await counted.nth(1).innerText()) - truth)).toBeLessThan(truth / 2);
  await snap(page, 'model-limit');
  await tab(page, 'Queue');
  await expect(page.getByText(/Estimated at .* Chance above 30: /)).toBeVisible();

  await goTo(page, 'Plan');
  await button(page, 'Make plan').click();
  await expect(page.getByText(/^from [\d.]+$/)).toBeVisible();
  await tab(page, 'Model');
  await expect(page.getByRole('checkbox')).toHaveCount(1);
});

test('ticks that are changed at once all hold', async ({ workbench }) => {
  const { page } = workbench;
  const rows = Array.from({ length: 30 }, (_, at) => [`n${at}`, at % 6, Math.floor(at / 6), at % 7, at % 5, at % 4]);
  await openGraph(workbench, workbench.file('plots.csv', ['id,x,y,a,b,c', ...rows].join('\n')), 'Plan');
  await expect(tick(page, 'a')).toBeChecked();
  await page
    .getByRole('checkbox')
    .evaluateAll((boxes: HTMLElement[]) => boxes.slice(0, 2).forEach((box) => box.click()));
  await button(page, 'Make plan').click();
  await expect(button(page, 'Start labelling')).toBeVisible();
  await page.reload();
  await tab(page, 'Model');
  await expect(tick(page, 'c')).toBeChecked();
  await expect(page.getByRole('checkbox', { checked: true })).toHaveCount(1);
});

test('the words that weigh are marked, but not in an audit', async ({ workbench }) => {
  const { page } = workbench;
  await page.getByRole('button', { name: /Abstracts/ }).click();
  const paper = page.getByRole('region', { name: 'Document', exact: true });
  await expect(paper.locator('mark.for', { hasText: /^trees?$/i }).first()).toBeVisible();
  await expect(paper).toContainText('speak for "relevant"');
  await expect(why(page)).toContainText(/text.*for "relevant"/);
  await expect(page.getByText(/^Chance of relevant: /)).toBeVisible();
  await expectAccessible(page);
  await snap(page, 'model-words');

  await tab(page, 'Totals');
  await page.getByLabel('Nodes to audit').fill('5');
  await button(page, 'Start an audit').click();
  await expect(page.getByText('Audit 1 of 5')).toBeVisible();
  await page.keyboard.press('2');
  await expect(page.getByText('Audit 2 of 5')).toBeVisible();
  await expect(paper).toContainText('We report');
  await expect(paper.locator('mark')).toHaveCount(0);
  await expect(why(page)).toHaveCount(0);
});
