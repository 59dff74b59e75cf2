import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { expectAccessible, goTo, gridEdges, openGraph, snap } from './helpers';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

test('a plan that is being made can be seen and stopped after a reload', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('grid.csv', gridEdges(175)), 'Plan');
  await page.getByLabel('Budget', { exact: true }).fill('30000');
  await button(page, 'Make plan').click();
  await expect(page.getByText(/picks so far/)).toBeVisible();
  await page.reload();
  await expect(page.getByText(/picks so far/)).toBeVisible();
  await snap(page, 'plan-reloaded');
  await button(page, 'Stop').click();
  await expect(page.getByText(/Planning was cancelled after/)).toBeVisible();
});

test('a file or an example that is opened again leads back to its project', async ({ workbench }) => {
  const path = workbench.file('pair.csv', 'source,target\na,b\nb,c\n');
  await openGraph(workbench, path, 'Plan');
  await button(workbench.page, 'Make plan').click();
  await expect(button(workbench.page, 'Export CSV')).toBeVisible();
  const page = await workbench.restart();
  const recent = page.getByRole('region', { name: 'Recent projects' }).getByRole('listitem');
  await workbench.choose(path, () => button(page, 'Open a file…').click());
  await expect(button(page, 'Export CSV')).toBeVisible();
  await snap(page, 'resumed');
  await button(page, 'Start a new one').click();
  await expect(button(page, 'Plan what to check')).toBeVisible();

  for (let round = 0; round < 2; round++) {
    await goTo(page, 'Start');
    await page.locator('.example', { hasText: 'Karate' }).dblclick();
    await expect(button(page, 'Make plan')).toBeVisible();
  }
  await goTo(page, 'Start');
  await expect(recent).toHaveText([/Karate/, /pair 2\.sonde/, /pair\.sonde/]);
  await snap(page, 'start-recent');
});

test('a tab is told when another closes its project, and can go back to it', async ({ workbench, host, context }) => {
  test.skip(host === 'electron', 'The desktop has one window.');
  const { page } = workbench;
  await openGraph(workbench, workbench.file('pair.csv', 'source,target\na,b\nb,c\n'), 'Label');
  const second = await context.newPage();
  await second.goto(page.url());
  await second.getByRole('navigation').getByRole('button', { name: 'Start' }).click();
  await button(second, /karate/i).click();
  await expect(page.getByText(/Another window has opened “.*”, and so closed “pair”/)).toBeVisible();
  await expect(second.getByText(/Another window/)).toBeHidden();
  await page.bringToFront();
  await expectAccessible(page);
  await snap(page, 'displaced');
  await button(page, 'Open it again').click();
  await expect(button(page, 'Project: pair')).toBeVisible();
  await expect(page.getByText(/Another window/)).toBeHidden();
});

test('a tab that has outlived its Sonde stops trying, and says what to do', async ({ workbench, host, context }) => {
  test.skip(host === 'electron', 'The window ends with the program.');
  const old = await context.newPage();
  await old.goto(workbench.page.url());
  await expect(button(old, 'Open a file…')).toBeVisible();
  await workbench.restart();
  await expect(old.getByText('Trying again…')).toBeVisible();
  await expect(old.getByText(/Sonde has stopped/)).toBeVisible();
  await expect(old.getByText('Trying again…')).toBeHidden();
  await old.bringToFront();
  await snap(old, 'stopped');
});
