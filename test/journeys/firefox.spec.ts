import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import puppeteer, { type Page } from 'puppeteer-core';
import { gridEdges } from './helpers';
import { startServer } from './hosts/browser';
import { onPath } from './hosts/on-path';

// Playwright needs a patched Firefox. Puppeteer drives the stock one, over WebDriver BiDi.
const firefox = process.env.SONDE_FIREFOX ?? onPath('firefox-esr') ?? onPath('firefox');

const textOf = (page: Page, selector: string) =>
  page.evaluate((at) => document.querySelector(at)?.textContent ?? '', selector);
const press = (page: Page, name: string, within = 'main') => page.locator(`${within} button::-p-text(${name})`).click();

test('in Firefox: import, plan, label, use a menu, and see and save the report', async () => {
  test.skip(!firefox, 'Firefox is not installed.');
  test.slow();
  const folder = test.info().outputPath('files');
  const downloads = join(folder, 'downloads');
  mkdirSync(downloads, { recursive: true });
  const { url, server } = await startServer(folder);
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: firefox,
    defaultViewport: { width: 1280, height: 720 },
    // No name resolves, so Firefox's own services reach nothing.
    extraPrefsFirefox: {
      'network.dns.disabled': true,
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
    },
  });
  try {
    const page = await browser.newPage();
    const faults: string[] = [];
    // zod and cbor-x each try whether eval is allowed. Firefox reports that, though they catch the refusal.
    page.on('pageerror', (error) => /blocked a JavaScript eval/.test(String(error)) || faults.push(String(error)));
    const shows = (selector: string, text: RegExp) =>
      expect.poll(() => textOf(page, selector), { timeout: 45_000 }).toMatch(text);
    await page.goto(url);
    await shows('main', /Open a file/);
    await page.evaluate(async (csv) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([csv], 'grid.csv'));
      dispatchEvent(new DragEvent('dragenter', { dataTransfer }));
      await new Promise((drawn) => setTimeout(drawn));
      document.querySelector('[data-testid=drop-target]')!.dispatchEvent(new DragEvent('drop', { dataTransfer }));
    }, gridEdges(8));
    await shows('footer', /64 nodes/);

    await press(page, 'Plan', 'nav');
    await press(page, 'Make plan');
    await page.waitForSelector('[aria-label=Picks] li');
    await press(page, 'Label', 'nav');
    for (const value of ['3', '5', '8']) {
      await shows('[data-testid=subject]', /\d/);
      const asked = await textOf(page, '[data-testid=subject]');
      await page.type('[aria-label=Answer]', `${value}\n`);
      await expect.poll(() => textOf(page, '[data-testid=subject]')).not.toBe(asked);
    }

    const trigger = (await page.$('main [aria-haspopup=menu]'))!;
    await trigger.click();
    const menu = (await page.waitForSelector('[role=menu]:popover-open'))!;
    const button = (await trigger.boundingBox())!;
    await expect.poll(async () => Math.abs((await menu.boundingBox())!.y - button.y - button.height)).toBeLessThan(10);
    await page.keyboard.press('Escape');

    await press(page, 'Report', 'nav');
    await shows('[aria-label="Page 1"]', /grid/);
    await page.waitForSelector('[aria-label="Page 1"] canvas');
    await press(page, 'Save PDF');
    const saved = () => readdirSync(downloads).map((name) => readFileSync(join(downloads, name), 'latin1').slice(0, 5));
    await expect.poll(saved, { timeout: 60_000 }).toEqual(['%PDF-']);
    expect(faults).toEqual([]);
  } finally {
    await browser.close();
    server.kill();
  }
});
