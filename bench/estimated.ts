// What the estimated path loses, on graphs where the exact one runs too.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { importNetwork } from '../core/formats/import';
import { gridGraph } from '../core/graph/generators';
import type { Graph } from '../core/graph/graph';
import { createModel } from '../core/model/model';
import { modelSettings } from '../core/model/settings';
import { makePlan } from '../core/goals/plan';
import type { PlanResult } from '../core/sampling/problem';
import { startEngine } from '../main/worker/kernel-engine';
import { cubeGraph, powerLawGraph } from './support/large-graphs';
import { isWanted, options } from './support/options';
import { startTable } from './support/table';

const engine = startEngine();
const finalObjective = ({ picks }: PlanResult): number => picks.at(-1)!.objective!;
const percent = (share: number): string => `${(100 * share).toFixed(2)}%`;

/** The estimated plan, scored exactly, beside the exact one. */
function compare(graph: Graph, method: string): { share: number; afterFirst: number; error: number } {
  const plan = (neverFactor: boolean, required?: number[]): PlanResult => {
    engine.neverFactor = neverFactor;
    using model = createModel(engine, graph, modelSettings.parse({}));
    return makePlan(model, { goal: 'values', method, budget: 100, seed: 0, checked: [], required });
  };
  const [exact, estimated] = [plan(false), plan(true)];
  const picks = estimated.picks.map(({ node }) => node);
  const reached = finalObjective(plan(false, picks));
  const shareFrom = (start: number): number => (start - reached) / (start - finalObjective(exact));
  return {
    share: shareFrom(exact.initialObjective!),
    afterFirst: shareFrom(exact.picks[0].objective!),
    error: Math.abs(finalObjective(estimated) / reached - 1),
  };
}

const row = startTable(
  'graph',
  'share of the exact fall in error',
  'after the first pick',
  'error of the objective',
  'the default: share, after the first pick',
);
const published = async (name: string): Promise<Graph> => {
  const bytes = readFileSync(join(options.shared, 'data/graphs', name, 'edges.csv'));
  return (await importNetwork({ graph: { name: 'edges.csv', bytes } })).network.graph;
};
const generated: Record<string, () => Graph> = {
  'grid-100': () => gridGraph(100, 100),
  'cube-25': () => cubeGraph(25),
  'power-law-8000': () => powerLawGraph(8000),
};
const names = ['cora', 'minnesota', 'us-power-grid', 'lastfm-asia', 'pubmed', 'facebook-page-page'];

for (const name of [...names, ...Object.keys(generated)].filter(isWanted)) {
  const graph = generated[name]?.() ?? (await published(name));
  const [paper, typical] = ['variance', 'values'].map((method) => compare(graph, method));
  row(name, ...[paper.share, paper.afterFirst, paper.error, typical.afterFirst].map(percent));
}
