import { readFileSync } from 'node:fs';
import { box, collection, feature } from '../core/formats/samples';
import { expect, test } from './fixtures';
import { expectAccessible, goTo, openGraph, snap } from './helpers';

/** Nine by six districts, in courses like bricks. */
const districts = collection(
  ...Array.from({ length: 54 }, (_, at) => {
    const [x, y] = [(at % 9) + (Math.floor(at / 9) % 2) / 2, Math.floor(at / 9)];
    return feature('Polygon', [box(x, y, x + 1, y + 1)], { code: `D${at}`, ward: `W${at % 4}`, income: 20 + x * y });
  }),
);

test('districts are drawn and chosen as areas, and the picks go out as a map', async ({ workbench }) => {
  const { page } = workbench;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const menuItem = (name: string) => page.getByRole('menuitem', { name });
  await openGraph(workbench, workbench.file('districts.geojson', districts), 'Plan');
  await expect(page.locator('[data-layer=overview]')).toBeVisible();
  await button('Make plan').click();

  await button('Other formats: Picks').click();
  await snap(page, 'map-formats');
  await menuItem('Columns for the field…').click();
  await page.getByLabel('ward', { exact: true }).check();
  await expectAccessible(page);
  await snap(page, 'map-columns');
  await button('Done').click();
  await button('Other formats: Picks').click();
  const [first] = JSON.parse(
    readFileSync(await workbench.saved(() => menuItem('Save as GeoJSON').click()), 'utf8'),
  ).features;
  expect(first.geometry.type).toBe('Polygon');
  expect(first.properties).toMatchObject({ rank: 1, ward: `W${first.properties.id.slice(1) % 4}`, answer: null });
  expect(first.properties).not.toHaveProperty('income');

  // Far from any node's centre, but inside a district.
  const map = page.getByRole('application');
  const { width, height } = (await map.boundingBox())!;
  await map.hover({ position: { x: width / 2 + 9, y: height / 2 - 4 } });
  await expect(page.locator('.tip')).toContainText(/^D\d+/);
  await goTo(page, 'Label');
  await page.getByRole('radio', { name: 'Files' }).check();
  await snap(page, 'map-files');
});

test('the points of a map take their ids and their neighbours as the Data step says', async ({ workbench }) => {
  const { page } = workbench;
  const wells = Array.from({ length: 9 }, (_, at) =>
    feature('Point', [at, at ** 2 / 9], { code: `W${at}`, permit: `P-${at}` }),
  );
  await openGraph(workbench, workbench.file('wells.geojson', collection(...wells)), 'Data');
  await page.locator('summary, button', { hasText: /^\s*Nodes\s*no node table/ }).click();
  await page.getByLabel('Id property').selectOption('permit');
  await page.locator('summary, button', { hasText: /^\s*Nearest neighbours/ }).click();
  await expect(
    page
      .getByRole('textbox', { name: 'Nearest neighbours' })
      .or(page.getByRole('spinbutton', { name: 'Nearest neighbours' })),
  ).toBeVisible();
  await expect(page.getByText('P-0').first()).toBeVisible();
  await snap(page, 'map-data');
});
