import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import Papa from 'papaparse';
import { expect, test } from './fixtures';
import { expectAccessible, goTo, openGraph, snap } from './helpers';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const results = (page: Page) => page.getByRole('table', { name: /best first$/ }).getByRole('row');

/** A 15 × 10 field of plots in three strips of soil, with a yield that rises to the east. */
function field() {
  const plots = Array.from({ length: 150 }, (_, at) => ({ at, x: at % 15, y: Math.floor(at / 15) }));
  const nodes = plots.map(({ at, x, y }) => {
    const soil = ['clay', 'loam', 'sand'][Math.floor((x + y / 3) / 6)];
    return { id: `p${at}`, x, y, soil, yield: 20 + x + 2 * Math.sin(y / 2) };
  });
  const links = plots.flatMap(({ at, x, y }) =>
    [...(x < 14 ? [at + 1] : []), ...(y < 9 ? [at + 15] : [])].map((to) => ({ source: `p${at}`, target: `p${to}` })),
  );
  return JSON.stringify({ directed: false, nodes, links });
}

test('a comparison is run, read, exported and kept', async ({ workbench }) => {
  let { page } = workbench;
  await openGraph(workbench, workbench.file('field.json', field()), 'Evaluate');
  await page.getByLabel('I want to').selectOption({ label: 'Sort nodes into classes' });
  await page.getByLabel('Truth', { exact: true }).selectOption({ label: 'soil (150 nodes, 3 classes)' });
  await page.getByRole('button', { name: 'Other ways to pick' }).click();
  await page.getByLabel('Graph spectral proxies (GSP)').check();
  await page.getByLabel('Highest degree').check();
  await snap(page, 'evaluate-form');

  await page.getByLabel('Largest budget').fill('150');
  await button(page, 'Compare').click();
  await expect(page.getByRole('alert')).toContainText('leaves nothing to score');
  await page.getByLabel('Largest budget').fill('20');
  await button(page, 'Compare').click();
  await expect(results(page)).toHaveCount(5);
  const accuracies = (await results(page).allInnerTexts()).slice(1).map((row) => parseFloat(row.match(/[\d.]+%/)![0]));
  expect(accuracies).toEqual(accuracies.toSorted((one, other) => other - one));
  await expect(page.getByText(/ wins, with .* between draws| tie for first/)).toBeVisible();
  await expect(page.getByText(/With 20 checks, Sonde gets [\d.]+% of the other nodes right/)).toBeVisible();
  for (const chart of ['Accuracy against checks', 'Confusion matrix', 'Calibration', 'Overlap between picks']) {
    await expect(page.getByRole('img', { name: chart }).locator('svg')).toBeAttached();
  }
  await expectAccessible(page);
  await snap(page, 'evaluate-curves');

  await results(page).filter({ hasText: 'Highest degree' }).click();
  await page.getByRole('img', { name: 'Calibration' }).scrollIntoViewIfNeeded();
  await snap(page, 'evaluate-errors');
  await page.getByRole('button', { name: 'The figures as tables' }).click();
  await snap(page, 'evaluate-tables');
  const rowsOf = async (table: string) => {
    await button(page, `Save table: ${table}`).click();
    const path = await workbench.saved(() => page.getByRole('menuitem', { name: 'Save as CSV' }).click());
    return Papa.parse<Record<string, number>>(readFileSync(path, 'utf8'), {
      header: true,
      skipEmptyLines: true,
      dynamicTyping: true,
    }).data;
  };
  const confusion = await rowsOf('Confusion of Highest degree');
  const scores = await rowsOf('Scores');
  expect(confusion.reduce((sum, { clay, loam, sand }) => sum + clay + loam + sand, 0)).toBe(130);
  expect(scores).toHaveLength(40);
  expect(scores[29]).toMatchObject({
    Method: 'Highest degree',
    Budget: 20,
    Accuracy: (confusion[0].clay + confusion[1].loam + confusion[2].sand) / 130,
  });

  page = await workbench.restart();
  await page.getByRole('button', { name: /^field/ }).click();
  await goTo(page, 'Evaluate');
  await expect(results(page)).toHaveCount(5);
  await expect(page.getByLabel('Largest budget')).toHaveValue('20');
  await expect(page.getByText('Stale', { exact: true })).toHaveCount(0);

  await page.getByLabel('I want to').selectOption({ label: 'Estimate values everywhere' });
  await expect(page.getByText('Stale', { exact: true }).first()).toBeVisible();
  await expect(page.getByLabel('Truth', { exact: true })).toContainText('yield');
  await button(page, 'Compare').click();
  await expect(page.getByRole('img', { name: 'Error (RMSE) against checks' })).toBeVisible();
  await expect(page.getByText('Stale', { exact: true })).toHaveCount(0);
  await snap(page, 'evaluate-values');

  await page.getByLabel('I want to').selectOption({ label: 'Find as many positives as I can' });
  await page.getByLabel('Class to find').selectOption('sand');
  await button(page, 'Compare').click();
  await expect(page.getByText(/Sonde finds \d+ of the \d+ positives/)).toBeVisible();
  await snap(page, 'evaluate-positives');

  await page.getByLabel('I want to').selectOption({ label: 'Sort nodes into classes' });
  await page.getByRole('button', { name: 'Random picks' }).click();
  await page.getByLabel('Random draws', { exact: true }).fill('1000');
  await page.getByLabel('Largest budget').fill('140');
  await button(page, 'Compare').click();
  await button(page, 'Stop').click();
  await expect(button(page, 'Compare')).toBeVisible();
  await expect(page.getByRole('img', { name: 'Positives found against checks' })).toBeVisible();
});

test('without a truth, the step says where to get one', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('path.csv', 'source,target\na,b\nb,c\n'), 'Evaluate');
  await expect(page.getByText('Nothing to test against yet')).toBeVisible();
  await expectAccessible(page);
  await snap(page, 'evaluate-empty');
});
