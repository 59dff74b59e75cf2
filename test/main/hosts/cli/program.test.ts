import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { Command } from 'commander';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { commands } from '../../../../main/hosts/cli/commands';
import { attachCommand } from '../../../../main/hosts/cli/attach-command';
import { addFlags, readFlags } from '../../../../main/hosts/cli/flags';
import { Output } from '../../../../main/hosts/cli/output';
import { table } from '../../../../main/hosts/cli/table';
import { distPath } from '../../../../main/paths';
import { scratchFile, scratchFolder, sonde } from '../../../support/cli';

const schema = z.object({
  budget: z.int().positive().default(10),
  targetError: z.number().optional(),
  budgets: z.array(z.int()).optional(),
  ids: z.array(z.string()).optional(),
  header: z.boolean().default(true),
});

function flagsOf(...argv: string[]) {
  const command = new Command().exitOverride();
  addFlags(command, schema);
  return readFlags(command.parse(argv, { from: 'user' }), schema);
}

test('flags come from a schema, and hold only what was typed', () => {
  expect(flagsOf()).toEqual({});
  expect(
    flagsOf('--target-error', '-1e-3', '--budgets', '1, 2', '--budgets', '3', '--ids', '007,a\\,b', '--no-header'),
  ).toEqual({
    targetError: -0.001,
    budgets: [1, 2, 3],
    ids: ['007', 'a,b'],
    header: false,
  });
});

test.each([
  ['--budget', '', 'must be a number'],
  ['--budget', '0x10', 'must be a number'],
  ['--budget', '2.5', 'must be a whole number'],
  ['--budget', '0', 'must be greater than 0'],
  ['--target-error', '1e999', 'must be a number'],
  ['--budgets', '1,x', 'Each item of --budgets'],
])('%s "%s" is refused', (flag, value, message) => {
  expect(() => flagsOf(flag, value)).toThrow(message);
});

test.each(Object.keys(commands))('the command %s loads, and describes each of its flags', async (name) => {
  const command = new Command();
  attachCommand(command, (await commands[name].load()).default, new Output());
  expect(command.options.filter(({ description }) => !description).map(({ long }) => long)).toEqual([]);
});

test('a table aligns numbers and wide letters, and keeps a row on one line', () => {
  expect(
    table(
      ['id', 'gain'],
      [
        ['東京', 1 / 3],
        ['a\nb', 12],
      ],
    ).split('\n'),
  ).toEqual(['id            gain', '東京      0.333333', 'a\\u000ab        12']);
});

test.each([
  [['frobnicate']],
  [['inspect']],
  [['inspect', 'missing.csv']],
  [['inspect', '.']],
  [['inspect', 'a.csv', '--bogus']],
  [['new', 'a.csv']],
])('sonde %s ends with one message and status 2', async (args) => {
  const { status, stdout, stderr } = await sonde(args, { cwd: scratchFolder() });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^error: .*\n(\(Did you mean.*\n)?$/);
});

test('an id cannot steer the terminal, and JSON still gives it back', async () => {
  const id = 'a\x1b[2J\x9bb';
  const file = scratchFile('edges.csv', `source,target\n${id},x\n${id},y\n`);
  const [plain, { stdout, json }] = await Promise.all([
    sonde(['select', file, '--budget', '1', '--require', id]),
    sonde(['select', file, '--budget', '1', '--require', id, '--json']),
  ]);
  expect(plain.stdout).toContain('a\\u001b[2J');
  expect(plain.stdout + stdout).toMatch(/^[\n\P{Cc}]+$/u);
  expect(json.picks[0].id).toBe(id);
});

test('a closed pipe is quiet', async () => {
  const child = spawn(process.execPath, [distPath('cli.js'), 'inspect', distPath('examples', 'karate.sonde')]);
  child.stdout.destroy();
  expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
});

test('sonde new replaces a project only by force, and reading one leaves it as it is', async () => {
  const edges = scratchFile('edges.csv', 'source,target\na,b\nb,c\n');
  const out = join(dirname(edges), 'p.sonde');
  expect((await sonde(['new', edges, '--out', out])).status).toBe(0);
  const bytes = readFileSync(out);
  expect((await sonde(['new', edges, '--out', out])).stderr).toContain('--force');
  expect((await sonde(['select', out, '--budget', '1', '--json'])).json.picks).toHaveLength(1);
  expect((await sonde(['select', out, '--budget', '1', '--out', out])).status).toBe(2);
  expect(readFileSync(out)).toEqual(bytes);
  expect((await sonde(['new', edges, '--out', out, '--force'])).status).toBe(0);
  expect(readdirSync(dirname(out)).sort()).toEqual(['edges.csv', 'p.sonde']);
});

test('a node table joins a project for one reading command, and other import flags are refused', async () => {
  const edges = scratchFile('edges.csv', 'source,target\na,b\nb,c\n');
  const nodes = scratchFile('nodes.csv', 'id,closed\nc,no\nb,yes\na,yes\n');
  const out = join(dirname(edges), 'p.sonde');
  await sonde(['new', edges, '--out', out]);
  const bytes = readFileSync(out);
  const { json } = await sonde(['select', out, '--nodes', nodes, '--forbid-where', 'closed', '--json']);
  expect(json.picks.map(({ id }) => id)).toEqual(['c']);
  expect(readFileSync(out)).toEqual(bytes);
  expect((await sonde(['select', out, '--nodes', nodes, '--weights', 'log'])).stderr).toContain('sonde update');
});

test.runIf(process.platform === 'linux')('without a display, npm start says so and serves the workbench', async () => {
  const env = { ...process.env, DISPLAY: '', WAYLAND_DISPLAY: '', SONDE_HOME: scratchFolder() };
  const child = spawn(process.execPath, [distPath('start.js'), '--port', '0', '--json'], { env });
  onTestFinished(() => void child.kill());
  const errors = text(child.stderr);
  const [line] = await once(createInterface(child.stdout), 'line');
  expect((await fetch(JSON.parse(line).url)).status).toBe(200);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect(await errors).toMatch(/^There is no display, so the workbench is served to your browser instead\.\n/);
});
