import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFile, scratchFolder, sonde } from '../../../../support/cli';
import { poppler, proseOf, withoutPoppler } from '../../../../core/report/poppler';

const ladder = Array.from({ length: 28 }, (_, at) => `v${at},v${at + 1},2\nv${at},v${at + 2},1\n`);
const files = {
  'edges.csv': `source,target,weight\n${ladder.join('')}v3,v3,1\n`,
  'nodes.csv': `id,half\n${Array.from({ length: 30 }, (_, at) => `v${at},${at < 15 ? 'low' : 'high'}\n`).join('')}`,
  'labels.csv': 'id,label\nv2,low\nv25,high\n',
};

function inFolder() {
  const cwd = scratchFolder();
  for (const [name, text] of Object.entries(files)) scratchFile(name, text, cwd);
  scratchFile('spoilt.csv', 'id,label\nv2,low\nv3,low,wet\nv25,high\nv26,high\n', cwd);
  return { path: (name) => join(cwd, name), run: (line) => sonde(line.split(' '), { cwd }) };
}

describe.skipIf(withoutPoppler)('sonde report', () => {
  test('lists the rows that were skipped in a file of labels', async () => {
    const { run, path } = inFolder();
    await run('report edges.csv --labels spoilt.csv --skip-bad-rows --out out.pdf');
    expect(proseOf(path('out.pdf')).join(' ')).toMatch(/spoilt\.csv +line 3 +Warning: Skipped the row/);
  });

  test('prints the picks of select, the hashes of its inputs and a command that repeats it', async () => {
    const { run, path } = inFolder();
    const options =
      'edges.csv --nodes nodes.csv --goal classes --labels labels.csv --budget 3 --prior normalized --forbid v9,v10';
    const { json: selected } = await run(`select ${options} --json`);
    const made = await run(`report ${options} --truth half --paper letter --title Ladder --out out.pdf --json`);
    expect(made.json.sections).toContain('comparison');

    const text = proseOf(path('out.pdf')).join(' ');
    const [first, second, third] = selected.picks.map(({ id }) => id);
    expect(text).toContain(`Next, check 3 nodes: ${first}, ${second} and ${third}.`);
    expect(text).toMatch(/line 58 .*self loop/);
    for (const content of Object.values(files))
      expect(text).toContain(createHash('sha256').update(content).digest('hex'));
    expect(poppler('pdfinfo', path('out.pdf'))).toMatch(/Title: +Ladder.*\(letter\)/s);

    const [, printed] = text.match(/sonde report (.*?) --out report\.pdf/);
    expect((await run(`select ${printed} --json`)).json.picks).toEqual(selected.picks);
  });

  test('reports a project as it stands, and leaves it unchanged', async () => {
    const { run, path } = inFolder();
    await run('new edges.csv --goal classes --out work.sonde');
    await run('label work.sonde --labels labels.csv');
    const saved = readFileSync(path('work.sonde'));
    const { json, stderr } = await run('report work.sonde --sections estimates,arrivals --out out.pdf --json');
    expect(json.sections).toEqual(['estimates']);
    expect(stderr).toContain('The section "arrivals" is left out');
    expect(proseOf(path('out.pdf'))[0]).toMatch(/In the model’s opinion, the largest class is .* of the 30 nodes/);
    expect(readFileSync(path('work.sonde')).equals(saved)).toBe(true);
  });
});

test.each([
  ['--sections plan,grpah --out out.pdf', /no section called "grpah"/],
  ['--out edges.csv', /ends in \.pdf/],
  ['--out missing/out.pdf', /missing/],
])('sonde report %s is refused, and destroys nothing', async (flags, message) => {
  const { run, path } = inFolder();
  const { status, stderr } = await run(`report edges.csv ${flags}`);
  expect(status).toBe(2);
  expect(stderr).toMatch(message);
  expect(readFileSync(path('edges.csv'), 'utf8')).toBe(files['edges.csv']);
});
