// The figures of docs/accuracy.md. Cases: values, classes, positives, bare, links, generated, or the name of a set.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { goalIds, type GoalId } from '../core/goals';
import { weakKinds } from './accuracy/generated';
import { hasAttributes, listSets, readSet, type DataSet } from './accuracy/sets';
import { meanOf, modelOf, trial, type Figures } from './accuracy/trials';
import { isWanted, options } from './support/options';
import { startTable } from './support/table';

const SEVEN = ['cora', 'citeseer', 'polblogs', 'email-eu-core', 'lastfm-asia', 'pubmed', 'facebook-page-page'];
const attributed = join(options.shared, 'data/attributed');
const peers = join(options.shared, 'reference/peers.py');

/** Means over budgets and seeds. Random picks get the same estimator. */
async function figuresOf(goal: GoalId, read: (seed: number) => DataSet | Promise<DataSet>): Promise<Figures> {
  const all: Figures[] = [];
  for (let seed = 0; seed < options.runs; seed++) {
    const set = await read(seed);
    using model = modelOf(set);
    const [own, random] = ['default', 'random'].map((method) =>
      meanOf(trial(model, set.truth, goal, { method, seed })),
    );
    // The other goals' picks follow each answer anyway.
    const rounds =
      goal === 'values'
        ? { 'in rounds': meanOf(trial(model, set.truth, goal, { seed, inRounds: true })).score }
        : undefined;
    all.push({ ...own, ...rounds, 'random picks': random.score });
  }
  return meanOf(all);
}

/** The best of the scikit-learn recipes for this set. */
function peerScore(goal: GoalId, folder: string): number {
  const lines = execFileSync(options.python, [peers, goal, folder], { encoding: 'utf8' }).trim().split('\n');
  const scores = lines.map((line) => (JSON.parse(line) as { scores: number[] }).scores.at(-1)!);
  return goal === 'values' ? Math.min(...scores) : Math.max(...scores) * (goal === 'classes' ? 100 : 1);
}

async function table(
  title: string,
  names: readonly string[],
  measure: (name: string) => Promise<Figures>,
): Promise<void> {
  const all: Figures[] = [];
  let row: ReturnType<typeof startTable> | undefined;
  const print = (name: string, figures: Figures): void => {
    row ??= startTable(title, ...Object.keys(figures));
    row(name, ...Object.values(figures).map((figure) => figure.toFixed(figure < 2 ? 3 : 1)));
  };
  for (const name of names) print(name, all[all.push(await measure(name)) - 1]);
  if (all.length > 1) print('mean', meanOf(all));
}

for (const goal of goalIds) {
  const names = listSets(attributed, goal).filter((name) => isWanted(goal) || isWanted(name));
  await table(goal, names, async (name) => {
    const folder = join(attributed, name);
    const figures = await figuresOf(goal, (seed) => readSet(folder, goal, seed, true));
    if (!options.full || !existsSync(peers)) return figures;
    return { ...figures, 'scikit-learn': hasAttributes(folder) ? peerScore(goal, folder) : NaN };
  });
}
for (const goal of ['values', 'classes'] as const) {
  await table(`${goal}, without attributes`, isWanted('bare') ? listSets(attributed, goal) : [], (name) =>
    figuresOf(goal, (seed) => readSet(join(attributed, name), goal, seed, false)),
  );
}
await table('links only', isWanted('links') ? SEVEN : [], (name) =>
  figuresOf('classes', (seed) => readSet(join(options.shared, 'data/graphs', name), 'classes', seed, false)),
);
await table('generated', isWanted('generated') ? Object.keys(weakKinds) : [], (kind) => {
  const { graph, classes } = weakKinds[kind]();
  return figuresOf('classes', () => ({ graph, covariates: { columns: [] }, truth: Float64Array.from(classes) }));
});
