import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { edgesOf, type Graph } from '../../core/graph/graph';

let folder: string | undefined;

/** A path in a folder that goes when the benchmark ends. */
export function scratchPath(name: string): string {
  if (!folder) {
    folder = mkdtempSync(join(tmpdir(), 'sonde-bench-'));
    process.on('exit', () => rmSync(folder!, { recursive: true }));
  }
  return join(folder, name);
}

/** Writes `source,target[,weight]` and returns the file's path. */
export function writeEdges(name: string, graph: Graph, weight?: () => number): string {
  const { sources, targets } = edgesOf(graph);
  const rows = Array.from(sources, (source, edge) => `${source},${targets[edge]}${weight ? `,${weight()}` : ''}\n`);
  const path = scratchPath(`${name}.csv`);
  writeFileSync(path, `source,target${weight ? ',weight' : ''}\n${rows.join('')}`);
  return path;
}
