import { expect, test } from './fixtures';
import { expectAccessible, goTo, openGraph, snap } from './helpers';

const EDGES = `Pipes of the north district
Von;Nach;Gewicht;Länge
J1;J2;4,5;120
J2;J3;-6;80
J2;J1;1;120
J3;J3;2;0
J3;J4;2;45
J3;J4;1;45
J7;J8;1;300
`;

const tile = (page, label) => page.locator('.tile', { hasText: label }).locator('.value');
const button = (page, name) => page.getByRole('button', { name, exact: true });

test('a refused file offers its ways out, and its reading can be changed in place', async ({ workbench }) => {
  const { page } = workbench;
  await goTo(page, 'Data');
  await workbench.choose(workbench.file('pipes.csv', EDGES), () => button(page, 'Open a file').click());
  await expect(page.getByRole('alert')).toContainText('pipes.csv, line 4: The weight -6 is negative');
  await expect(page.getByLabel('Separator').locator(':checked')).toHaveText('Semicolon');
  await expect(page.getByLabel('Header row')).toHaveValue('2');
  await snap(page, 'data-refused');
  await expectAccessible(page);

  await button(page, 'Use absolute values').click();
  await expect(tile(page, 'Edges')).toHaveText('4');
  const changes = page.getByRole('list', { name: 'What the import changed' });
  await expect(changes.getByRole('listitem').filter({ hasText: 'self loop' })).toContainText('line 6');
  await snap(page, 'data-imported');

  await page.getByRole('button', { name: /^Nodes/ }).click();
  const nodes = workbench.file('junctions.csv', 'id,name\nJ1,Intake\nJ2,Pump\nJ9,Spare well\n');
  await workbench.choose(nodes, () => button(page, 'Join a node table…').click());
  await expect(tile(page, 'Nodes')).toHaveText('7');
  await page.getByLabel('Keep only the largest component').check();
  await expect(page.getByTestId('changes')).toContainText('3 ("J9", "J7" and "J8"');
  await button(page, 'Apply the change').click();
  await expect(tile(page, 'Nodes')).toHaveText('4');

  await button(page, 'File preview').click();
  await page.getByLabel('Länge').selectOption({ label: 'Weight' });
  await expect(page.getByText('Read "Länge" as a distance')).toBeVisible();
  await button(page, 'Use it as a strength').click();
  await page.getByRole('button', { name: /^Weights and repeats/ }).click();
  await page.getByLabel('Repeated edges', { exact: true }).selectOption({ label: 'Maximum' });
  await expect(page.getByText('Weights run from 45 to 120.')).toBeVisible();
  await snap(page, 'data-settings');
  await expectAccessible(page);

  await page.getByLabel('Separator').first().selectOption({ label: 'Tab' });
  await expect(page.getByRole('alert')).toContainText('The open project is unchanged.');
  await button(page, 'Cancel').click();
  await expect(page.getByText('Weights run from 45 to 120.')).toBeVisible();
});

test('a table of places becomes a graph, and a newer version waits for a word', async ({ workbench }) => {
  const { page } = workbench;
  const places = (count) =>
    `station,lat,lon\n${Array.from({ length: count }, (_, at) => `S${at},${48 + (at % 5) / 10},${-4 + at / 25}\n`).join('')}`;
  await goTo(page, 'Data');
  await workbench.choose(workbench.file('stations.csv', places(40)), () => button(page, 'Open a file').click());
  await expect(page.getByText('5 nearest neighbours by great-circle distance')).toBeVisible();
  await page.getByRole('button', { name: /^Nearest neighbours/ }).click();
  await page.getByLabel('Nearest neighbours', { exact: true }).fill('2');
  await page.keyboard.press('Enter');
  await expect(page.getByText('2 nearest neighbours')).toBeVisible();
  await snap(page, 'data-places');

  await workbench.choose(workbench.file('fewer.csv', places(30)), () =>
    button(page, 'Import a newer version…').click(),
  );
  await expect(tile(page, 'Nodes')).toHaveText('30');
  await snap(page, 'data-version');
  await button(page, 'Replace the graph').click();
  await expect(button(page, 'Plan what to check')).toBeVisible();
  await expect(page.getByText('2 nearest neighbours')).toBeVisible();
  await page.keyboard.press('Control+z');
  await expect(tile(page, 'Nodes')).toHaveText('40');
});

test('bad rows are corrected or skipped in the preview', async ({ workbench }) => {
  const { page } = workbench;
  const rows = 'a,b,1\nb,c,2\nMill, east,c,2\nc,d,n/a\n"Acme Ltd,d,2\nd,e,1\ne,f,1\nf,a,3\n';
  await goTo(page, 'Data');
  await workbench.choose(workbench.file('ties.csv', `from,to,weight\n${rows}`), () =>
    button(page, 'Open a file').click(),
  );
  const bad = page.getByRole('form', { name: 'Bad rows of ties.csv' });
  await expect(bad).toContainText('Line 6: A quotation mark is not closed');
  await snap(page, 'data-bad-rows');
  await expectAccessible(page);

  for (const [column, text] of Object.entries({ from: 'Mill, east', to: 'c', weight: '2', 'In no column': '' }))
    await bad.getByLabel(column, { exact: true }).first().fill(text);
  await page.keyboard.press('Enter');
  await expect(bad).not.toContainText('Line 4');
  await button(page, 'Skip these rows').click();
  await expect(tile(page, 'Edges')).toHaveText('6');
  const changes = page.getByRole('list', { name: 'What the import changed' });
  await expect(changes).toContainText('Skipped the row "c, d, n/a"');
  await expect(changes).toContainText('corrected by hand');
  await snap(page, 'data-skipped');
});

test('where the rows may be edges or nodes, the roles of the columns settle it', async ({ workbench }) => {
  const { page } = workbench;
  const rows = Array.from(
    { length: 30 },
    (_, at) => `${at + 1},cust${at % 13},shop${at % 7},${50 + ((at * 37) % 90)}\n`,
  );
  await goTo(page, 'Data');
  const orders = workbench.file('orders.csv', `id,customer,merchant,amount\n${rows.join('')}`);
  await workbench.choose(orders, () => button(page, 'Open a file').click());
  await expect(page.getByRole('alert')).toContainText('may be an edge or a node');
  await snap(page, 'data-unclear');
  await page.getByLabel('customer', { exact: true }).selectOption('Source');
  await expect(tile(page, 'Nodes')).toHaveText('20');
  await expect(page.getByLabel('merchant', { exact: true }).locator(':checked')).toHaveText('Target');
  await page.getByLabel('amount', { exact: true }).selectOption('Weight');
  await expect(page.getByText('Weights run from 50 to')).toBeVisible();
  await snap(page, 'data-roles');
});

test('a bad row of labels is corrected in place, and their column leaves the graph', async ({ workbench }) => {
  const { page } = workbench;
  const rows = Array.from({ length: 30 }, (_, at) => [`s${at}`, (at % 7) + 0.5, at / 3 + 0.25, ((at * 37) % 29) + 0.5]);
  await openGraph(workbench, workbench.file('soil.csv', ['id,clay,depth,lead', ...rows].join('\n')), 'Label');
  await page.getByRole('radio', { name: 'Files' }).check();
  const results = rows.slice(0, 12).map(([id, , , lead]) => `${id},${lead}`);
  const labels = workbench.file('lab.csv', ['id,label', ...results.with(2, 's2,l6.5').with(0, 's0,<0.5')].join('\n'));
  await workbench.choose(labels, () => button(page, 'From a file…').click());
  const bad = page.getByRole('form', { name: 'Bad rows of lab.csv' });
  await expect(bad).toContainText('Line 4: "l6.5"');
  await snap(page, 'data-bad-labels');
  await expectAccessible(page);
  await button(page, 'Read results below a limit as the limit').click();
  await expect(bad).not.toContainText('Line 2');
  await bad.getByLabel('label').fill('16.5');
  await page.keyboard.press('Enter');
  await expect(tile(page, 'Answered')).toHaveText('12');
  await goTo(page, 'Data');
  await expect(page.getByText('nearest neighbours in "clay" and "depth"')).toBeVisible();
  await snap(page, 'data-withheld');
});
