import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures';
import { expectAccessible, goTo, gridEdges, openGraph, snap } from './helpers';

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const ids = (page: Page) => page.getByRole('grid', { name: 'Nodes' }).locator('[role=gridcell]:first-child');

async function fromMenu(page: Page, menu: string | RegExp, item: string) {
  await button(page, menu).click();
  await page.getByRole('menu').getByText(item, { exact: true }).click();
}

test('an example gives a first result in two clicks, and its figures can be saved', async ({ workbench }) => {
  const { page } = workbench;
  await expect(button(page, /karate/i)).toBeVisible();
  await expectAccessible(page);
  await snap(page, 'start');
  await button(page, /karate/i).click();
  await snap(page, 'plan-empty');
  await button(page, 'Make plan').click();
  await expect(page.getByRole('list', { name: 'Picks' }).getByRole('listitem')).toHaveCount(10);
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText('Picks');
  await expectAccessible(page);
  await snap(page, 'plan-karate');

  const svg = readFileSync(await workbench.saved(() => fromMenu(page, 'Save picture: Graph', 'Save as SVG')), 'utf8');
  expect(svg.match(/<circle/g)).toHaveLength(34 + 10 + 1);
  const png = readFileSync(await workbench.saved(() => fromMenu(page, 'Save picture: Graph', 'Save as PNG')));
  expect(png.subarray(1, 4).toString()).toBe('PNG');
  await goTo(page, 'Start');
  await expect(page.getByRole('region', { name: 'Recent projects' })).toContainText(/karate/i);
  await snap(page, 'start-recent');
});

test('the table searches, filters, sorts, selects and exports; names stay text', async ({ workbench }) => {
  const { page } = workbench;
  const nodes = [
    { id: 'n10', kind: 'Café', size: 3 },
    { id: '<b>', kind: 'shop', size: 20 },
    { id: 'n9', kind: 'shop', size: 100 },
    { id: '=1+2', kind: 'cafe', size: -1 },
  ];
  const links = nodes.slice(1).map(({ id }) => ({ source: 'n10', target: id }));
  await openGraph(workbench, workbench.file('shops.json', JSON.stringify({ nodes, links })), 'Plan');
  await button(page, 'Id').click();
  await expect(ids(page)).toHaveText(['<b>', '=1+2', 'n9', 'n10']);
  await page.getByLabel('Search the nodes').fill('CAFE');
  await expect(ids(page)).toHaveText(['=1+2', 'n10']);
  await page.getByLabel('Search the nodes').fill('');

  await button(page, 'Filter the table').click();
  await page.getByLabel('Column', { exact: true }).selectOption('size');
  await page.getByLabel('Test', { exact: true }).selectOption('is at most');
  await page.getByLabel('Value', { exact: true }).fill('20');
  await expectAccessible(page);
  await snap(page, 'filter');
  await button(page, 'Add filter').click();
  await button(page, 'size').click();
  await expect(ids(page)).toHaveText(['=1+2', 'n10', '<b>']);
  const csv = readFileSync(await workbench.saved(() => fromMenu(page, 'Save table: Nodes', 'Save as CSV')), 'utf8');
  expect(csv.trim().split('\r\n')).toEqual([
    'id,links,kind,size',
    `"'=1+2",1,cafe,-1`,
    'n10,3,Café,3',
    '<b>,1,shop,20',
  ]);

  await page.getByRole('grid').focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Shift+ArrowDown');
  await expect(page.getByRole('contentinfo')).toContainText('2 selected');
  await fromMenu(page, /^Colour by/, 'kind');
  await expect(page.getByRole('list', { name: 'Legend' }).getByRole('listitem')).toHaveText([
    'kind',
    'cafe',
    'Café',
    'shop',
  ]);
  const svg = readFileSync(await workbench.saved(() => fromMenu(page, 'Save picture: Graph', 'Save as SVG')), 'utf8');
  expect(svg).toContain('&#60;b&#62;');
});

test('questions are added, renamed, deleted and brought back', async ({ workbench }) => {
  const { page } = workbench;
  await button(page, /karate/i).click();
  await button(page, 'Make plan').click();
  await fromMenu(page, /^Question:/, 'New question…');
  const taken = await page.locator('.crumb').last().innerText();
  await page.getByLabel('Name', { exact: true }).fill(taken.toUpperCase());
  await page.keyboard.press('Enter');
  await expect(page.getByText('This name is taken.')).toBeVisible();
  await page.getByLabel('Name', { exact: true }).fill('Who is ill?');
  await expectAccessible(page);
  await snap(page, 'dialog');
  await page.keyboard.press('Enter');
  await expect(page.getByText('No plan yet')).toBeVisible();
  await fromMenu(page, 'Question: Who is ill?', 'Delete question');
  await expect(button(page, 'Export CSV')).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(button(page, 'Question: Who is ill?')).toBeVisible();
  await page.reload();
  await expect(button(page, 'Question: Who is ill?')).toBeVisible();
});

test('many numbered classes are coloured as classes, across a reload, and the picture has the selection', async ({
  workbench,
}) => {
  const { page } = workbench;
  const nodes = Array.from({ length: 60 }, (_, at) => `node [ id ${at} ward ${Math.floor(at / 3)} ]`);
  const edges = nodes.map((_, at) => `edge [ source ${at} target ${(at + 1) % 60} ]`);
  await openGraph(workbench, workbench.file('ring.gml', `graph [ ${nodes.join('\n')} ${edges.join('\n')} ]`), 'Plan');
  await fromMenu(page, /^Colour by/, 'ward');
  await fromMenu(page, /^Colour by/, 'Show ward as classes');
  await page.reload();
  const swatches = page.getByRole('list', { name: 'Legend' }).locator('.swatch');
  await expect(swatches).toHaveCount(20);
  expect(new Set(await swatches.evaluateAll((all) => all.map(({ style }) => style.background))).size).toBe(20);
  await snap(page, 'many-classes');

  const circles = async () =>
    readFileSync(await workbench.saved(() => fromMenu(page, 'Save picture: Graph', 'Save as SVG')), 'utf8').match(
      /<circle/g,
    ).length;
  const unselected = await circles();
  await ids(page).first().click();
  expect(await circles()).toBe(unselected + 1);
});

test('a large graph is drawn, zooms to labelled nodes, and lists its last row', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('grid.csv', gridEdges(300)), 'Plan');
  await expect(page.locator('[data-layer=overview]')).toBeVisible();
  await page.getByLabel('Search the nodes').evaluate((field: HTMLInputElement) => {
    field.value = '77777';
    field.dispatchEvent(new Event('input'));
    field.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
  });
  await expect(page.getByRole('row', { selected: true })).toContainText('77777');
  await page.getByLabel('Search the nodes').fill('');
  await expect(ids(page)).not.toHaveCount(1);
  await page.getByRole('grid').focus();
  await page.keyboard.press('End');
  await expect(ids(page).last()).toHaveText('89999');
  await button(page, 'Zoom to the selection').click();
  await page.keyboard.press('Escape');
  const area = (await page.getByRole('application').boundingBox())!;
  await button(page, 'Select an area').click();
  await page.mouse.move(area.x + 5, area.y + 5);
  await page.mouse.down();
  await page.mouse.move(area.x + area.width - 5, area.y + area.height - 60);
  await page.mouse.up();
  await expect(page.getByRole('contentinfo')).toContainText(/· \d{1,3} selected/);
  await snap(page, 'grid-focus');
});

test('a damaged project is named, left untouched and recovered', async ({ workbench }) => {
  const { page } = workbench;
  await openGraph(workbench, workbench.file('pair.csv', 'source,target\na,b\nb,c\n'), 'Label');
  for (const count of [1, 2]) {
    await expect(page.getByTestId('subject')).toBeVisible();
    await page.getByLabel('Answer', { exact: true }).fill(String(count));
    await page.keyboard.press('Enter');
    await expect(page.locator('.tile .value').first()).toHaveText(String(count));
  }
  const cut = readFileSync(join(workbench.folder, 'home/pair.sonde')).subarray(0, -5);
  const path = workbench.file('cut.sonde', cut);
  await goTo(page, 'Start');
  await workbench.choose(path, () => button(page, 'Open a file…').click());
  await expect(page.getByRole('alert')).toContainText('cut.sonde is damaged');
  await expectAccessible(page);
  await snap(page, 'damaged');
  await button(page, 'Recover').click();
  await expect(page.getByText(/saved as a new project/)).toBeVisible();
  await snap(page, 'recovered');
  await goTo(page, 'Label');
  await expect(page.locator('.tile .value').first()).toHaveText('1');
  expect(readFileSync(path)).toEqual(cut);
});

test('a dropped file opens, and the chosen theme outlasts a reload', async ({ workbench }) => {
  const { page } = workbench;
  test.skip(test.info().project.name === 'electron', 'The desktop takes only files that are on the disk.');
  await button(page, 'Dark theme').click();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['source,target\na,b\nb,c\n'], 'dropped.csv'));
    return transfer;
  });
  await page.getByRole('main').dispatchEvent('dragenter', { dataTransfer });
  await page.getByTestId('drop-target').dispatchEvent('drop', { dataTransfer });
  await expect(page.getByRole('contentinfo')).toContainText('3 nodes · 2 edges');
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});
