// Chen and Wei's community-detection experiment: accuracy against budget on the karate club and the dolphins.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { ResultRow } from '../core/workflows/evaluate/wording';
import { isWanted, options } from './support/options';
import { sonde } from './support/process';
import { startTable } from './support/table';

const BUDGETS = [2, 3, 4, 5, 6, 8, 10, 15];
const DRAWS = 100;
/** Ω₀ = L */
const PUBLISHED_PRIOR = ['--strength', '1', '--anchor', '0'];

const published = {
  'variance+paper': 'Chen and Wei',
  'random+paper': 'random, with their estimate',
  'gsp+own': 'GSP',
  'gso+own': 'GSO',
  'crm+own': 'CRM',
  'gsp+paper': "GSP's picks, their estimate",
  'gso+paper': "GSO's picks, their estimate",
  'crm+paper': "CRM's picks, their estimate",
};

for (const name of ['karate', 'dolphins'].filter(isWanted)) {
  const folder = join(options.shared, 'data/graphs', name);
  const row = startTable(`${name}: % right at budget`, ...BUDGETS.map(String), 'mean');

  const report = (titles: Record<string, string>, ...flags: string[]): void => {
    const [program, ...args] = sonde(
      'evaluate',
      join(folder, 'edges.csv'),
      '--nodes',
      join(folder, 'nodes.csv'),
      '--json',
    );
    args.push('--truth', 'label', '--goal', 'classes', '--budgets', BUDGETS.join(), '--draws', String(DRAWS));
    args.push('--methods', Object.keys(titles).join(), ...flags);
    const { results } = JSON.parse(execFileSync(program, args, { encoding: 'utf8' })) as { results: ResultRow[] };
    for (const [id, title] of Object.entries(titles)) {
      const scores = results.filter(({ method }) => method === id).map(({ score }) => 100 * score);
      const mean = scores.reduce((total, score) => total + score) / scores.length;
      row(title, ...scores.map((score) => score.toFixed(0)), mean.toFixed(1));
    }
  };

  report(published, ...PUBLISHED_PRIOR);
  const normalized = JSON.stringify({ gso: { shift: 'normalized' }, crm: { shift: 'normalized' } });
  report({ 'gso+own': 'GSO, normalized shift', 'crm+own': 'CRM, normalized shift' }, '--parameters', normalized);
  report({ default: "Sonde's default" });
}
