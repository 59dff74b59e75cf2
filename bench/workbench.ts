// How soon the workbench shows a graph and obeys a cancel, and the longest that any task holds up its window.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, type Browser, type Page } from '@playwright/test';
import { gridGraph } from '../core/graph/generators';
import config from '../playwright.config';
import { launchBrowserHost } from '../test/journeys/hosts/browser';
import { scratchPath, writeEdges } from './support/graphs';
import { isWanted, options } from './support/options';
import { seconds, startTable } from './support/table';

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  /** Microseconds, by the clock and on the processor. */
  dur?: number;
  tdur?: number;
  args: { name?: string };
}

const shared = (name: string) => (): string => join(options.shared, 'data/graphs', name, 'edges.csv');
const cases = {
  cora: shared('cora'),
  pubmed: shared('pubmed'),
  'github-social': shared('github-social'),
  'luxembourg-road': shared('luxembourg-road'),
  'grid-1000': (): string => writeEdges('grid', gridGraph(1000, 1000)),
};

const button = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();
const tableSettled = (page: Page): Promise<void> =>
  page.locator('[aria-label="Node table"][aria-busy=false]').waitFor();

/** An action that times itself gives its milliseconds. */
const actions: Record<string, (page: Page) => Promise<number | void>> = {
  async 'pan and zoom'(page) {
    await page.mouse.move(480, 300);
    for (let turn = 0; turn < 12; turn++) {
      await page.mouse.wheel(0, -160);
      await page.mouse.down();
      await page.mouse.move(turn % 2 ? 480 : 440, 300, { steps: 4 });
      await page.mouse.up();
      await page.waitForTimeout(200);
    }
    await button(page, 'Show the whole graph');
  },
  async 'sort by id'(page) {
    await button(page, 'Id');
    await tableSettled(page);
  },
  async 'scroll and search'(page) {
    await page.getByRole('grid').hover();
    for (let turn = 0; turn < 10; turn++) await page.mouse.wheel(0, 40_000);
    await page.getByLabel('Search the nodes').fill('77');
    await tableSettled(page);
  },
  async 'select all'(page) {
    await page.getByLabel('Search the nodes').fill('');
    await tableSettled(page);
    await page.getByRole('grid').press('Control+a');
    await page.getByText(/\d selected/).waitFor();
    await page.keyboard.press('Escape');
  },
  async 'plan, to ten picks'(page) {
    await button(page, 'Plan');
    await page.getByLabel('Budget', { exact: true }).fill('2000');
    await button(page, 'Make plan');
    await page.getByText(/\d\d picks so far|Export CSV/).waitFor();
  },
  'cancel the plan': (page) => timeCancel(page, 'Stop'),
  async 'label, to the first node'(page) {
    await button(page, 'Label');
    await page.getByTestId('subject').waitFor();
  },
  async 'three answers'(page) {
    for (const value of ['1', '2', '4']) {
      await page.getByLabel('Answer', { exact: true }).fill(value);
      await page.keyboard.press('Enter');
    }
    await page.getByText('by the last').waitFor();
    await page.getByRole('progressbar').first().waitFor({ state: 'detached' });
  },
  async 'cancel a report'(page) {
    await button(page, 'Report');
    await page
      .getByText(/^Cancel$|^\d+ pages, /)
      .first()
      .waitFor();
    return timeCancel(page, 'Cancel');
  },
};

/** By the page's clock, from a click on that button to the first frame without it. NaN where the work was already done. */
function timeCancel(page: Page, text: string): Promise<number> {
  return page.evaluate(async (text) => {
    const stop = [...document.querySelectorAll('button')].find((each) => each.textContent.trim() === text);
    const started = performance.now();
    stop?.click();
    while (stop?.isConnected && stop.textContent.trim() === text) await new Promise(requestAnimationFrame);
    return stop ? performance.now() - started : NaN;
  }, text);
}

async function measure(browser: Browser, page: Page, action: () => Promise<number | void>): Promise<string[]> {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  const started = performance.now();
  const elapsed = ((await action()) ?? performance.now() - started) / 1000;
  await page.waitForTimeout(300);
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const windows = new Set(
    events.filter(({ args }) => args?.name === 'CrRendererMain').map(({ pid, tid }) => `${pid} ${tid}`),
  );
  const tasks = events.filter(({ name, pid, tid }) => name === 'RunTask' && windows.has(`${pid} ${tid}`));
  const longest = (key: 'dur' | 'tdur'): string =>
    `${Math.round(tasks.reduce((most, task) => Math.max(most, task[key] ?? 0), 0) / 1000)} ms`;
  return [Number.isNaN(elapsed) ? 'done already' : seconds(elapsed), longest('dur'), longest('tdur')];
}

const browser = await chromium.launch(config.use!.launchOptions);
const row = startTable('graph', 'action', 'took', 'longest task', 'its processor time');
for (const [name, file] of Object.entries(cases).filter(([name]) => isWanted(name))) {
  const [path, folder] = [file(), scratchPath(name)];
  mkdirSync(folder);
  const context = await browser.newContext({ viewport: config.use!.viewport });
  context.setDefaultTimeout(600_000);
  const host = await launchBrowserHost(context, { folder, watch() {} });
  const { page } = host;
  try {
    await page.getByRole('button', { name: 'Open a file…' }).waitFor();
    const open = async (): Promise<void> => {
      await host.choose(path, () => button(page, 'Open a file…'));
      // Playwright's own wait looks only twice a second.
      await page.evaluate(async () => {
        while (!document.querySelector('[data-layer=overview]:not([hidden])')) await new Promise(requestAnimationFrame);
      });
    };
    row(name, 'open, to the picture', ...(await measure(browser, page, open)));
    for (const [title, action] of Object.entries(actions)) {
      row(name, title, ...(await measure(browser, page, () => action(page))));
      if (process.env.SONDE_SHOTS)
        await page.screenshot({ path: join(process.env.SONDE_SHOTS, `${name} ${title}.png`) });
    }
  } finally {
    await host.stop('SIGTERM');
  }
}
await browser.close();
