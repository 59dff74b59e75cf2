import { join } from 'node:path';
import { expect, test } from 'vitest';
import { proseOf, withoutPoppler } from '../../../core/report/poppler';
import { scratchFile, scratchFolder, sonde } from '../../../support/cli';

const lines = (header, nodes, lineOf) => `${header}\n${nodes.map((at) => `${lineOf(at)}\n`).join('')}`;
const all = [...Array(30).keys()];
const halfOf = (at) => (at < 15 ? 'low' : 'high');
const bare = (text) => text.replace(/[\s"“”]/g, '');

test.skipIf(withoutPoppler).each([
  ['--goal values --unit $', (at) => 1013 + at / 20 + Math.sin(at) / 10, /the error is \$0\.\d+ .* gives \$0\.\d+/],
  ['--goal classes', halfOf, /% are predicted right/],
  ['--positive low', halfOf, /6 nodes of the class “low” are known/],
])('with %s, the report has every sentence that infer prints', async (goal, labelOf, sentence) => {
  const cwd = scratchFolder();
  const run = (line) => sonde(line.split(' '), { cwd });
  scratchFile(
    'edges.csv',
    lines('source,target', all.slice(1), (at) => `v${at - 1},v${at}`),
    cwd,
  );
  scratchFile(
    'nodes.csv',
    lines('id,size', all, (at) => `v${at},${at + 9 * Math.sin(3 * at)}`),
    cwd,
  );
  scratchFile(
    'labels.csv',
    lines('id,label', [1, 4, 6, 9, 12, 14, 17, 19, 22, 24, 26, 29], (at) => `v${at},${labelOf(at)}`),
    cwd,
  );
  const options = `edges.csv --nodes nodes.csv --attributes all --labels labels.csv ${goal}`;

  const { findings } = (await run(`infer ${options} --learning-curve --json`)).json;
  await run(`report ${options} --budget 2 --sections totals,estimates --out out.pdf`);
  const printed = bare(proseOf(join(cwd, 'out.pdf')).join(''));
  expect(findings.map(({ topic }) => topic)).toEqual(expect.arrayContaining(['totals', 'stopping', 'reliance']));
  expect(findings.map(({ text }) => text).join(' ')).toMatch(sentence);
  for (const { text } of findings) expect(printed).toContain(bare(text));
});
