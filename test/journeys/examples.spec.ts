import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { expectAccessible, goTo, gridEdges, snap } from './helpers';

const subject = (page: Page) => page.getByTestId('subject');
const view = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

/** Opens an example, looks up twenty checks, and returns their score and that of random ones. */
async function practise(page: Page, example: RegExp, name: string) {
  await page.getByRole('button', { name: example }).click();
  await expect(view(page, name).getByRole('heading', { level: 2 })).toHaveText(await subject(page).innerText());
  await snap(page, `${name}-first`);
  for (const checks of [10, 20]) {
    await page.getByRole('button', { name: 'Look up 10' }).click();
    await expect(view(page, 'Practice')).toContainText(`Your ${checks} checks`, { timeout: 60_000 });
  }
  await expectAccessible(page);
  await snap(page, name);
  const scores = await page.getByTestId('practice-score').allInnerTexts();
  return scores.map((text) => Number(/[\d.]+/.exec(text)![0]));
}

test('a paper is a page to read, and planned checks find far more than random ones', async ({
  workbench: { page },
}) => {
  await snap(page, 'start');
  const [planned, random] = await practise(page, /Abstracts/, 'Document');
  expect(planned).toBeGreaterThan(10 * random);
  await expect(view(page, 'Document')).toContainText('We report');
  await expect(view(page, 'Document')).not.toContainText('verdict');
});

test('an account has its ties, and the graph is one key away', async ({ workbench: { page } }) => {
  const [planned, random] = await practise(page, /Traders/, 'Ties');
  await expect(view(page, 'Received').getByRole('button').first()).toContainText(/[+−]\d+.*T-\d+.*20\d\d/);

  const asked = await subject(page).innerText();
  await page.keyboard.press(';');
  await expect(page.getByRole('application')).toBeVisible();
  await snap(page, 'Ties-graph');
  await page.keyboard.press(';');
  await view(page, 'Received').getByRole('button').first().click();
  await expect(subject(page)).not.toHaveText(asked);
  await page.keyboard.press('Escape');
  await expect(view(page, 'Ties').getByRole('heading', { level: 2 })).toHaveText(asked);
  expect(planned).toBeGreaterThan(10 * random);
});

test('a site is on its map with the nearest readings, and Enter looks up its value', async ({
  workbench: { page },
}) => {
  const [planned, random] = await practise(page, /Wells/, 'Site');
  await expect(view(page, 'Nearest readings').getByRole('button')).toHaveCount(6);
  await expect(view(page, 'Nearest readings').getByRole('button').first()).toContainText(/km [NESW]/);
  await page.getByLabel('Answer', { exact: true }).press('Enter');
  await expect(view(page, 'Practice')).toContainText('Your 21 checks');
  expect(planned).toBeLessThan(0.75 * random);
  await goTo(page, 'Evaluate');
  await expect(page.getByText(/^Sonde wins/)).toBeVisible();
  await expect(page.getByText('Stale', { exact: true })).toHaveCount(0);
});

test('a file of one’s own, opened after an example, starts a project at once', async ({ workbench }) => {
  const { page } = workbench;
  await page.getByRole('button', { name: /Traders/ }).click();
  await expect(subject(page)).toBeVisible();
  await goTo(page, 'Start');
  await workbench.choose(workbench.file('grid.csv', gridEdges(4)), () =>
    page.getByRole('button', { name: 'Open a file…' }).click(),
  );
  await expect(page.getByRole('contentinfo')).toContainText('16 nodes');
});
