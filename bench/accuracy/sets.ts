import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { importNetwork } from '../../core/formats/import';
import type { GoalId } from '../../core/goals';
import type { Graph } from '../../core/graph/graph';
import { columnKind } from '../../core/features/columns';
import { covariatesOf, type Covariates } from '../../core/model/covariates';
import { createRandom, shuffle } from '../../core/random';
import { truthFromNames } from '../../core/workflows/evaluate/truth';

export interface DataSet {
  readonly graph: Graph;
  readonly covariates: Covariates;
  /** A value, the number of a class, or 1 for a positive and 0 for any other. NaN where it is not known. */
  readonly truth: Float64Array;
}

const POSITIVE = /^(1|True|bad)$/;

function readRows(path: string): Record<string, string>[] {
  return Papa.parse<Record<string, string>>(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true }).data;
}

/** The names of the sets with attributes that a folder has for a goal. */
export function listSets(folder: string, goal: GoalId): string[] {
  return readRows(join(folder, 'SOURCES.tsv')).flatMap((row) => (row.goal === goal ? row.name : []));
}

/** Besides the id and the truth. */
export function hasAttributes(folder: string): boolean {
  return Object.keys(readRows(join(folder, 'nodes.csv'))[0]).length > 2;
}

/**
 * A set as Sonde imports it, without its truth. Sonde draws nothing at random, but ties and samples follow the order of
 * the rows, so each seed but 0 shuffles those.
 */
export async function readSet(folder: string, goal: GoalId, seed: number, withAttributes: boolean): Promise<DataSet> {
  const listed = readRows(join(folder, 'nodes.csv'));
  const rows = seed === 0 ? listed : shuffle(listed, createRandom(seed));
  const outcome = 'truth' in rows[0] ? 'truth' : 'label';
  const columns = Object.keys(rows[0]).filter((name) => name !== outcome);
  const nodes = { name: 'nodes.csv', bytes: Buffer.from(Papa.unparse(rows, { columns })) };
  const edges = join(folder, 'edges.csv');
  const { network } = await importNetwork(
    existsSync(edges)
      ? { graph: { name: 'edges.csv', bytes: readFileSync(edges) }, nodes }
      : { graph: nodes, options: { layout: 'points' } },
  );
  const cells = rows.map((row) => row[outcome]);
  const truths = {
    values: () => Float64Array.from(cells, Number),
    classes: () => truthFromNames(cells, outcome).labels,
    positives: () => Float64Array.from(cells, (cell) => Number(POSITIVE.test(cell))),
  };
  const names = network.attributes
    .filter((attribute) => withAttributes && columnKind(attribute))
    .map(({ name }) => name);
  return { graph: network.graph, covariates: covariatesOf(network, names), truth: truths[goal]() };
}
