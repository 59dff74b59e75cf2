import { poppler, proseOf, withoutPoppler } from '../core/report/poppler';
import { expect, test } from './fixtures';
import { expectAccessible, goTo, openGraph, snap } from './helpers';

const TYPESETTING = { timeout: 90_000 };

/** A ring of 40 depots with a few shortcuts. */
function depots() {
  const ring = Array.from({ length: 40 }, (_, at) => `depot ${at},depot ${(at + 1) % 40}`);
  return ['source,target', ...ring, 'depot 0,depot 9', 'depot 4,depot 22', 'depot 13,東京駅'].join('\n');
}

test('an analyst sets up a report, sees its pages and saves it', async ({ workbench }) => {
  test.skip(withoutPoppler, 'poppler is not installed');
  test.slow();
  let { page } = workbench;
  const requests: string[] = [];
  page.on('request', (request) => requests.push(request.url()));
  await openGraph(workbench, await workbench.file('depots.csv', depots()), 'Plan');
  await page.getByRole('button', { name: 'Make plan' }).click();
  await expect(page.getByRole('list', { name: 'Picks' }).getByRole('listitem')).toHaveCount(10);

  await goTo(page, 'Report');
  const firstPage = page.getByRole('article', { name: 'Page 1', exact: true });
  await expect(firstPage).toContainText('Check 10 nodes', TYPESETTING);
  await expect(firstPage.locator('canvas')).toBeVisible();
  await expect(page.getByRole('checkbox', { name: /^Estimates/ })).toBeDisabled();

  await page.getByLabel('Title', { exact: true }).fill('Depots <b>#1</b>');
  await page.getByLabel('Notes', { exact: true }).fill('For the board.');
  await page.getByRole('radio', { name: 'Letter' }).check();
  await page.getByRole('checkbox', { name: /^Method/ }).uncheck();
  await expect(firstPage).toContainText('For the board.', TYPESETTING);
  await expect(page.getByText(/^\d+ pages, /)).toBeVisible(TYPESETTING);
  await expect(page.getByRole('article', { name: 'Page 2', exact: true })).not.toContainText('Method');
  await expectAccessible(page);
  await snap(page, 'report');

  const path = await workbench.saved(() => page.getByRole('button', { name: 'Save PDF…' }).click());
  const pages = proseOf(path);
  expect(pages).toHaveLength(await page.getByRole('article').count());
  expect(pages[0]).toContain('Depots <b>#1</b>');
  expect(pages.join(' ')).toContain('東京駅');
  expect(pages.join(' ')).not.toContain('Supermodularity');
  expect(poppler('pdfinfo', path)).toContain('(letter)');
  const { host } = new URL(page.url());
  expect(requests.filter((url) => !/^(blob|data):/.test(url) && new URL(url).host !== host)).toEqual([]);

  page = await workbench.restart();
  await page
    .getByRole('button', { name: /depots/ })
    .first()
    .click();
  await goTo(page, 'Report');
  await expect(page.getByLabel('Title', { exact: true })).toHaveValue('Depots <b>#1</b>');
  await expect(page.getByRole('checkbox', { name: /^Method/ })).not.toBeChecked();
});
