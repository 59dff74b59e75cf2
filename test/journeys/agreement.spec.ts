import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { proseOf, withoutPoppler } from '../core/report/poppler';
import { expect, test } from './fixtures';
import { gridEdges, openGraph, snap } from './helpers';

const SIDE = 12;
const nodes = [...Array(SIDE * SIDE).keys()];
const sideOf = (node: number) => (node % SIDE < 4 ? 'west' : 'east');
const bare = (text: string) => text.replace(/[\s"“”]/g, '');

const questions: [flags: string, labelOf: (node: number) => string | number][] = [
  ['--goal values', (node) => 1013 + (node % SIDE) / 20 + Math.sin(node) / 10],
  ['--goal classes', sideOf],
  ['--positive west', sideOf],
];

for (const [flags, labelOf] of questions) {
  test(`with ${flags}, the window, the command line and the report give the same totals`, async ({ workbench }) => {
    test.skip(withoutPoppler, 'poppler is not installed');
    const { page, folder } = workbench;
    const sonde = (line: string) =>
      execFileSync('node', [resolve('dist/cli.js'), ...line.split(' ')], { cwd: folder, stdio: 'pipe' }).toString();
    const answer = (some: readonly (number | string)[]) => {
      workbench.file('labels.csv', ['id,label', ...some.map((id) => `${id},${labelOf(Number(id))}`)].join('\n'));
      sonde('label work.sonde --labels labels.csv');
    };
    workbench.file('edges.csv', gridEdges(SIDE));
    workbench.file(
      'nodes.csv',
      ['id,slope', ...nodes.map((id) => `${id},${(id % SIDE) + 4 * Math.cos(id)}`)].join('\n'),
    );
    sonde(`new edges.csv --nodes nodes.csv --attributes all ${flags} --out work.sonde`);
    answer(nodes.filter((node) => node % 7 === 0));
    answer(JSON.parse(sonde('audit work.sonde --size 25 --seed 1 --json')).sample);
    const { findings } = JSON.parse(sonde('infer work.sonde --learning-curve --json'));
    sonde('report work.sonde --sections totals --out work.pdf');
    const printed = bare(proseOf(join(folder, 'work.pdf')).join(''));

    await openGraph(workbench, join(folder, 'work.sonde'), 'Label');
    await page.getByRole('radio', { name: 'Totals' }).check();
    const told = findings.filter(({ topic }) => ['totals', 'audit', 'found', 'stopping'].includes(topic));
    expect(told.length).toBeGreaterThanOrEqual(4);
    for (const { text } of told) {
      await expect(page.getByText(text).first()).toBeVisible();
      expect(printed).toContain(bare(text));
    }
    const rows = await page.getByRole('table', { name: 'Totals' }).locator('tbody tr').allInnerTexts();
    expect(rows).toHaveLength(2);
    for (const row of rows) expect(printed).toContain(bare(row));
    await snap(page, `agreement${flags.replace(/\W+/g, '-')}`);
  });
}
