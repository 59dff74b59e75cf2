import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sonde } from '../support/cli';
import { expect, test } from './fixtures';
import { expectAccessible, goTo, gridEdges, openGraph, snap } from './helpers';
import { startServer } from './hosts/browser';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const sample = (workbench, name: string) =>
  workbench.file(name, readFileSync(join(import.meta.dirname, '../fixtures/cases/reported', name), 'utf8'));

async function open(workbench, path: string) {
  await workbench.page.getByRole('button', { name: /^Project:/ }).click();
  await workbench.choose(path, () => workbench.page.getByRole('menuitem', { name: 'Open…' }).click());
}

test('a table of labels is offered as that, and its answers follow their rows into the next month', async ({
  workbench,
}) => {
  const { page } = workbench;
  await openGraph(workbench, sample(workbench, 'wells-june.csv'), 'Data');
  await open(workbench, workbench.file('levels.csv', 'id,label\n1,7.5\n3,22\n4,33\n'));
  await expect(page.getByText('This looks like a table of labels')).toBeVisible();
  await snap(page, 'update-labels');
  await button(page, 'Add as labels').click();
  await expect(page.getByText('Added 3 labels')).toBeVisible();

  await open(workbench, workbench.file('other.csv', 'from,to\na,b\nb,c\n'));
  await expect(page.getByText('few nodes in common')).toBeVisible();
  await expect(button(page, 'New project')).toHaveClass(/primary/);
  await expect(button(page, 'Replace the graph')).not.toHaveClass(/primary/);
  await button(page, 'Cancel').click();

  await open(workbench, sample(workbench, 'wells-may.csv'));
  await expect(page.getByTestId('changes')).toContainText('0 kept, 2 moved, 1 stranded');
  await expect(page.getByRole('table', { name: 'Stranded labels' })).toContainText('Abbey well');
  await snap(page, 'update-preview');
  await expectAccessible(page);
  await button(page, 'Replace the graph').click();
  await expect(button(page, 'Plan what to check')).toBeVisible();
  await goTo(page, 'Label');
  await expect(page.getByText('1 stranded answer')).toBeVisible();
  await expect(page.locator('.tile', { hasText: 'Answered' }).locator('.value')).toHaveText('2');
  await button(page, 'Show').click();
  await expect(page.getByRole('row', { name: /wells-june/ })).toContainText('Stranded');
  await snap(page, 'update-stranded');
});

async function bringIn(workbench, path: string) {
  await workbench.page.getByRole('radio', { name: 'Files' }).check();
  await workbench.choose(path, () => button(workbench.page, 'From a file…').click());
}

test('a later reading becomes a new round, which asks for the same sites and shows the earlier one', async ({
  workbench,
}) => {
  const { page } = workbench;
  await openGraph(workbench, sample(workbench, 'wells-may.csv'), 'Label');
  await bringIn(workbench, workbench.file('may.csv', 'id,label\n1,7.5\n3,22\n4,33\n'));
  await expect(page.getByText('Added 3 labels')).toBeVisible();
  await bringIn(workbench, workbench.file('june.csv', 'id,label\n1,8.5\n3,21\n'));
  await snap(page, 'round-offered');
  await button(page, 'Add as a new round').click();
  await expect(page.getByText('Added 2 labels')).toBeVisible();
  await expect(page.getByRole('columnheader', { name: 'Question 1' })).toBeVisible();
  await page.getByRole('radio', { name: 'Queue' }).check();
  await expect(page.getByTestId('subject')).toHaveText('4');
  await snap(page, 'round-queue');

  await page.getByRole('button', { name: 'Question: Question 1, round 2' }).click();
  await page.getByRole('menuitem', { name: 'New round…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Start' }).click();
  await expect(page.getByRole('button', { name: 'Question: Question 1, round 3' })).toBeVisible();
});

test('a colleague’s project is merged and settled, and a note needs no answer', async ({ workbench }) => {
  const { page } = workbench;
  const edges = workbench.file('grid.csv', gridEdges(5));
  const theirs = join(workbench.folder, 'Bo.sonde');
  await sonde([
    'new',
    edges,
    '--labels',
    workbench.file('bo.csv', 'id,label\n0,wet\n1,dry\n2,dry\n9,wet\n'),
    '--out',
    theirs,
  ]);
  await openGraph(workbench, edges, 'Label');
  await bringIn(workbench, workbench.file('ana.csv', 'id,label,reviewer\n0,wet,Ana\n1,wet,Ana\n2,dry,Ana\n'));
  await expect(page.getByText('Added 3 labels')).toBeVisible();
  await bringIn(workbench, theirs);
  await expect(page.getByText('Added 1 label, confirmed 2 labels, kept 1 disagreement.')).toBeVisible();
  await button(page, 'Show').click();
  await expect(page.getByText('agree on 2 of 3 shared checks (67%); Cohen’s κ is 0.40')).toBeVisible();
  await page.getByLabel('Your name').fill('Cy');
  await page.keyboard.press('Enter');
  await snap(page, 'reviewers');
  await expectAccessible(page);
  await button(page, 'Settle 1 as dry').click();
  await expect(page.getByRole('row', { name: '1 dry Cy' })).toBeVisible();
  await expect(page.getByText('1 disagreement')).toBeHidden();

  await page.getByRole('radio', { name: 'Queue' }).check();
  await button(page, 'Note').click();
  await page.getByLabel('Note', { exact: true }).fill('Gate locked');
  await expect(page.getByRole('button', { name: /^Undo write a note/ })).toBeVisible();
  await page.reload();
  await page.getByRole('radio', { name: 'Answers' }).check();
  await expect(page.getByRole('table', { name: 'Notes without an answer' })).toContainText('Gate locked');
});

test('the bar counts the answers that a hung service holds', async ({ context, host }, testInfo) => {
  test.skip(host !== 'browser' || process.platform === 'win32', 'It needs a server that can be suspended.');
  mkdirSync(testInfo.outputPath(), { recursive: true });
  const { url, server, exited } = await startServer(testInfo.outputPath());
  try {
    const page = await context.newPage();
    await page.goto(url);
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Open a file…').click()]);
    await chooser.setFiles({ name: 'grid.csv', mimeType: 'text/csv', buffer: Buffer.from(gridEdges(5)) });
    const bar = page.getByRole('contentinfo');
    await expect(bar).toContainText('25 nodes');
    await goTo(page, 'Label');
    await expect(page.getByTestId('next')).toBeVisible();
    server.kill('SIGSTOP');
    await page.getByLabel('Answer', { exact: true }).pressSequentially('1\n2\n3\n');
    await expect(bar).toContainText('3 answers are not saved yet');
    await snap(page, 'unsaved');
    server.kill('SIGCONT');
    await expect(bar).toContainText('Every change is saved');
    await expect(page.locator('.tile', { hasText: 'Answered' }).locator('.value')).toHaveText('3');
  } finally {
    server.kill('SIGKILL');
    await exited;
  }
});
