import { readFileSync } from 'node:fs';
import { filmRatings, ratingsFiles, stationFiles } from '../core/attachment/support';
import { expect, test } from './fixtures';
import { expectAccessible, goTo, snap } from './helpers';

const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });
const field = (page, label) => page.getByLabel(label, { exact: true });

test('import, train, predict, admit, restart, and the model is still there', async ({ workbench }) => {
  let { page } = workbench;
  const { edges, nodes } = stationFiles();
  await workbench.choose(workbench.file('stations.csv', edges), () => button(page, /^Open a/).click());
  await expect(button(page, 'Plan what to check')).toBeVisible();
  await button(page, /^Nodes/).click();
  await workbench.choose(workbench.file('nodes.csv', nodes), () => button(page, 'Join a node table…').click());
  await expect(page.getByRole('columnheader', { name: 'temperature' }).first()).toBeVisible();

  await goTo(page, 'Arrivals');
  await expect(field(page, 'Value to predict')).toHaveValue('temperature');
  await expect(field(page, 'Order of arrival')).toHaveValue('order');
  await button(page, 'Train').click();
  await expect(page.getByText(/Validation chose/)).toBeVisible();
  await button(page, 'Next prediction').click();
  await expect(page.getByRole('heading', { name: 's197' })).toBeVisible();

  await button(page, /Describe a newcomer/).click();
  await field(page, 'Name').fill('<b>hill</b>');
  await field(page, 'x').fill('0.3');
  await field(page, 'y').fill('0.8');
  await button(page, 'Add a known link').click();
  await field(page, 'Links to node (1)').fill('nowhere');
  await button(page, 'Predict').click();
  await expect(page.getByRole('alert')).toContainText('unknown node "nowhere"');
  await field(page, 'Links to node (1)').fill('s1');
  await expectAccessible(page);
  await snap(page, 'arrivals-describe');
  await button(page, 'Predict').click();
  await expect(page.getByRole('heading', { name: '<b>hill</b>' })).toBeVisible();
  await expect(page.getByRole('table', { name: 'Likely links' }).getByRole('row', { name: /^s1 known/ })).toBeVisible();

  await button(page, /Describe a newcomer/).click();
  await field(page, 'x').fill('0,4375');
  await field(page, 'Measured temperature').fill('21.5');
  await page.getByText('The description has changed').scrollIntoViewIfNeeded();
  await snap(page, 'arrivals-redescribed');
  await button(page, 'Admit to the graph').click();
  await expect(page.getByText('1 arrival admitted')).toBeVisible();
  await field(page, 'Search the nodes').fill('hill');
  await expect(page.getByRole('grid').getByRole('row', { name: /hill/ })).toContainText('0.4375');
  await snap(page, 'arrivals-admitted');

  page = await workbench.restart();
  await button(page, /^stations/).click();
  await goTo(page, 'Arrivals');
  await expect(page.getByText('1 arrival admitted')).toBeVisible();
  await button(page, /Describe a newcomer/).click();
  await button(page, 'Add a known link').click();
  await field(page, 'Links to node (1)').fill('<b>hill</b>');
  await button(page, 'Predict').click();
  await expect(page.getByRole('row', { name: '<b>hill</b> known 1 21.5' })).toBeVisible();

  await button(page, 'Admit to the graph').click();
  await button(page, /^Record a value/).click();
  await snap(page, 'arrivals-record');
  await field(page, 'temperature').fill('20');
  await button(page, 'Record').click();
  await expect(button(page, /^Record a value/)).toHaveCount(0);
});

test('the example shows a newcomer in two clicks', async ({ workbench }) => {
  const { page } = workbench;
  await button(page, /Weather stations/).click();
  await expect(button(page, 'Train')).toBeEnabled();
  await snap(page, 'arrivals-setup');
  await button(page, 'Train').click();
  await expect(page.getByText(/filter's output changes most/)).toBeAttached();
  await expectAccessible(page);
  await snap(page, 'arrivals-example');

  const name = await page
    .getByRole('table', { name: 'Likely links' })
    .getByRole('row')
    .nth(1)
    .locator('> *')
    .first()
    .innerText();
  await button(page, /Describe a newcomer/).click();
  await button(page, 'Add a known link').click();
  await field(page, 'Links to node (1)').fill(name.toLowerCase());
  await button(page, 'Predict').click();
  await expect(page.getByRole('heading', { name: 'Newcomer 1' })).toBeVisible();
  await expect(page.getByRole('row', { name: `${name} known` })).toBeVisible();

  await button(page, /Compare with the baselines/).click();
  await expect(page.getByRole('row', { name: /Preferential attachment/ })).toBeVisible();
  await expectAccessible(page);
  await snap(page, 'arrivals-baselines');
  await page.getByRole('img', { name: 'Convergence' }).scrollIntoViewIfNeeded();
  await snap(page, 'arrivals-violins');
});

test('ratings for new films, without a graph', async ({ workbench }) => {
  const { page } = workbench;
  const { ratings, items } = ratingsFiles();
  await goTo(page, 'Arrivals');
  await workbench.choose(workbench.file('ratings.csv', ratings), () => button(page, 'Choose: Ratings').click());
  await snap(page, 'arrivals-ratings-setup');
  await workbench.choose(workbench.file('films.csv', items), () => button(page, 'Choose: Items').click());
  await button(page, 'Train').click();
  await expect(page.getByRole('row', { name: /Peer: bias and ridge/ })).toBeVisible();
  await snap(page, 'arrivals-ratings');

  await field(page, 'Title').fill('Sequel (2005)');
  await field(page, 'For user').fill('7');
  await field(page, 'genres').fill('Horror');
  await button(page, 'Predict').click();
  await expect(page.getByRole('heading', { name: 'Sequel (2005), for user 7' })).toBeVisible();
  await expect(page.getByRole('table', { name: 'Likely links' }).getByRole('row')).toHaveCount(9);
  await snap(page, 'arrivals-film');
  await button(page, /^Admit/).click();
  await expect(page.getByText('Admitted Sequel (2005).')).toBeVisible();
  await button(page, 'Graph').click();
  await field(page, 'Search the nodes').fill('sequel');
  await expect(page.getByRole('grid').getByRole('row', { name: /Sequel/ })).toContainText('Horror');

  await button(page, /Describe a new item/).click();
  const films = workbench.file('new.csv', 'title,genres\nA (1999),Drama\nB (1970),Comedy\n');
  await workbench.choose(films, () => button(page, 'Predict for a table…').click());
  await expect(page.getByRole('table', { name: 'Predictions' }).getByRole('row')).toHaveCount(3);
  await snap(page, 'arrivals-predictions');
  const saved = await workbench.saved(() => button(page, /^Save with variances/).click());
  expect(readFileSync(saved, 'utf8')).toMatch(/,A \(1999\),7,[1-5],.*,B \(1970\),7,[1-5],/s);
});

test('ratings that were opened as a graph are handed on to Arrivals', async ({ workbench }) => {
  const { page } = workbench;
  await workbench.choose(workbench.file('ratings.csv', ratingsFiles().ratings), () => button(page, /^Open a/).click());
  await button(page, 'Predict ratings').click();
  await expectAccessible(page);
  await button(page, 'Train').click();
  await expect(page.getByRole('row', { name: /Plain median/ })).toBeVisible();
});

test('a long training shows its convergence, and can be cancelled', async ({ workbench }) => {
  const { page } = workbench;
  await goTo(page, 'Arrivals');
  const { ratings } = ratingsFiles(filmRatings(300));
  await workbench.choose(workbench.file('ratings.csv', ratings), () => button(page, 'Choose: Ratings').click());
  await button(page, /^Settings/).click();
  await button(page, 'Advanced').click();
  await field(page, 'Solver').selectOption('descent');
  await field(page, 'Steps (K)').fill('100000');
  await button(page, 'Train').click();
  await expect(page.getByRole('img', { name: 'Convergence' })).toBeVisible();
  await snap(page, 'arrivals-training');
  await button(page, 'Cancel').first().click();
  await expect(button(page, 'Train')).toBeEnabled();
  await expect(page.getByRole('alert')).toHaveCount(0);
});
