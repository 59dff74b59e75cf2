import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { edgesOf } from '../core/graph/graph';
import { barabasiAlbertGraph } from '../core/graph/generators';
import { createRandom } from '../core/random';
import { distPath } from '../main/paths';

const usualCommands = [
  'select edges.csv --budget 20 --json',
  'select edges.csv --budget 5 --goal classes --out picks.csv',
  'new edges.csv --out work.sonde',
  'label work.sonde --labels labels.csv',
  'infer work.sonde',
];

/** Runs the usual commands once, and has them save their bytecode for main/code-cache.ts. */
function recordCodeCache(): void {
  rmSync(distPath('code-cache'), { recursive: true, force: true });
  const cwd = mkdtempSync(join(tmpdir(), 'sonde-build-'));
  try {
    const { sources, targets } = edgesOf(barabasiAlbertGraph(300, 3, createRandom(0)));
    const edges = [...sources].map((source, edge) => `${source},${targets[edge]}`);
    writeFileSync(join(cwd, 'edges.csv'), ['source,target', ...edges].join('\n'));
    writeFileSync(join(cwd, 'labels.csv'), 'id,label\n0,red\n1,blue\n2,red\n3,blue\n');
    const env = { ...process.env, SONDE_RECORD_CODE_CACHE: '1' };
    for (const command of usualCommands) {
      execFileSync(process.execPath, [distPath('cli.js'), ...command.split(' ')], { cwd, env, stdio: 'pipe' });
    }
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

recordCodeCache();
