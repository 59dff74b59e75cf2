import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './fixtures';
import { expectAccessible, goTo, openGraph, snap } from './helpers';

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
});
