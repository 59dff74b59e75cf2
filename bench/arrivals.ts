// `sonde attach` beside the NumPy implementation, as whole processes, and training on 100,000 nodes.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isWanted, options } from './support/options';
import { sonde, timeProcess } from './support/process';
import { megabytes, seconds, startTable } from './support/table';

const [ratings, items] = ['ratings.csv', 'movies.csv'].map((name) =>
  join(options.shared, 'data/ratings/ml-latest-small', name),
);
const experiments = [
  {
    name: 'ratings',
    ours: ['evaluate', '--ratings', ratings, '--items', items, '--known', '3'],
    theirs: ['ratings', ratings, '--items', items],
  },
  { name: 'synthetic', ours: ['synthetic'], theirs: ['synthetic'] },
];

const baseline = join(options.shared, 'reference/attachment.py');
const row = startTable('experiment', 'Sonde', 'peak memory', 'NumPy', 'times faster');
for (const { name, ours, theirs } of experiments.filter(({ name }) => isWanted(name))) {
  const own = timeProcess(sonde('attach', ...ours, '--json'), options.runs);
  if (!existsSync(baseline)) {
    row(name, seconds(own.seconds), megabytes(own.megabytes), 'not run', '');
    continue;
  }
  // Its matrices are small, and it runs faster on one thread.
  const python = ['env', 'OPENBLAS_NUM_THREADS=1', options.python];
  const peer = timeProcess([...python, baseline, ...theirs], options.runs);
  const peerText = `${seconds(peer.seconds)}, ${megabytes(peer.megabytes)}`;
  row(name, seconds(own.seconds), megabytes(own.megabytes), peerText, (peer.seconds / own.seconds).toFixed(1));
}

if (isWanted('training')) {
  const script = fileURLToPath(new URL('arrivals-training.ts', import.meta.url));
  const trainingRow = startTable('100,000 existing nodes, 30,000 arrivals', 'training', 'peak memory of the process');
  for (const variant of ['dual', 'descent', 'attributes']) {
    const run = timeProcess([process.execPath, '--import', 'tsx', script, variant], options.runs);
    trainingRow(variant, seconds(Number(run.stdout)), megabytes(run.megabytes));
  }
}
