// Every job of the command line as a whole process, on a generated survey and on one ten times its size.
// Name cases or their groups, such as `read-gml select`. With --full both surveys are ten times as large.
import { rmSync } from 'node:fs';
import { graphFormats } from './support/graph-formats';
import { isWanted, options } from './support/options';
import { sonde, timeProcess, type Timing } from './support/process';
import { createStudy, type Study } from './support/study';
import { megabytes, seconds, startTable } from './support/table';

const USUAL_SIZE = options.full ? 100_000 : 10_000;

const GRAPH = 'edges.csv --nodes nodes.csv';
const PLAN = `select ${GRAPH} --budget 100`;
const NEW = `new ${GRAPH} --goal classes --out study.sonde`;
const LABEL_MOST = 'label study.sonde --labels most-classes.csv';
const LABEL_MORE = 'label study.sonde --labels few-classes.csv';
const AUDIT = 'audit study.sonde --size 200 --out sample.csv';
const COLLEAGUE = `new ${GRAPH} --goal classes --labels half-classes.csv --out colleague.sonde`;
const TRAIN = `attach train ${GRAPH} --value value --attributes x,y --out study.sonde`;

/** The last command of a case is timed, and the others prepare its project. */
const cases: Record<string, string[]> = {
  ...Object.fromEntries(Object.keys(graphFormats).map((type) => [`read-${type}`, [`inspect edges.${type}`]])),
  'read-node-table': [`inspect ${GRAPH}`],
  'read-places': ['inspect nodes.csv'],
  'read-30-columns': ['inspect measurements.csv'],
  ...Object.fromEntries(['points', 'lines', 'areas'].map((kind) => [`read-${kind}`, [`inspect ${kind}.geojson`]])),
  'read-readings': ['inspect readings.csv'],
  'select-values': [PLAN],
  'select-classes': [`${PLAN} --goal classes --labels few-classes.csv`],
  'select-positives': [`${PLAN} --positive rare --labels few-classes.csv`],
  'select-constrained': [`${PLAN} --forbid-where wet --cost-column cost --spending-cap 200 --importance-column y`],
  'select-exchanges': [`${PLAN} --method variance --exchanges`],
  'select-groups': [`${PLAN} --method variance --measure-groups district`],
  'select-edges': [`${PLAN} --measure-edges`],
  'select-most-labelled': [`${PLAN} --labels most-values.csv`],
  'infer-few-values': ['infer edges.csv --labels few-values.csv --json'],
  'infer-most-values': ['infer edges.csv --labels most-values.csv --json'],
  'infer-few-classes': ['infer edges.csv --labels few-classes.csv --json'],
  'infer-most-classes': ['infer edges.csv --labels most-classes.csv --json'],
  'totals-classes': [NEW, LABEL_MORE, AUDIT, 'label study.sonde --labels half-classes.csv', 'infer study.sonde'],
  'totals-values': [`infer ${GRAPH} --labels half-values.csv`],
  'totals-search': [`infer ${GRAPH} --positive rare --labels half-classes.csv`],
  'audit-draw': [NEW, LABEL_MORE, AUDIT],
  'audit-size': [NEW, LABEL_MORE, 'audit study.sonde --margin 0.03 --dry-run'],
  'evaluate-values': [`evaluate ${GRAPH} --truth value --goal values --budgets 10,50 --draws 3`],
  'evaluate-classes': [`evaluate ${GRAPH} --truth kind --goal classes --budgets 10,50 --draws 3`],
  'evaluate-positives': [`evaluate ${GRAPH} --truth kind --positive rare --budgets 10,50 --draws 3`],
  'attach-train': [TRAIN],
  'attach-predict': [TRAIN, 'attach predict study.sonde --newcomers newcomers.csv --out out.csv'],
  'attach-admit': [TRAIN, 'attach admit study.sonde --newcomers newcomers.csv'],
  'attach-ratings': ['attach evaluate --ratings ratings.csv --items films.csv --known 3'],
  'project-new': [NEW],
  'project-label-most': [NEW, LABEL_MOST],
  'project-label-more': [NEW, LABEL_MOST, LABEL_MORE],
  'project-undo': [NEW, LABEL_MOST, 'undo study.sonde'],
  'project-open': [NEW, LABEL_MOST, 'inspect study.sonde'],
  'project-update': [NEW, LABEL_MOST, 'update study.sonde moved.csv'],
  'project-merge': [COLLEAGUE, NEW, LABEL_MOST, 'label study.sonde --labels colleague.sonde --reviewer Colleague'],
  'project-round': [NEW, LABEL_MOST, 'round study.sonde --name June'],
  'project-recover': [NEW, LABEL_MOST, 'recover study.sonde --out out.sonde'],
  'export-picks': [`${PLAN} --out out.csv`],
  ...Object.fromEntries(
    ['csv', 'xlsx', 'json', 'geojson', 'graphml'].map((type) => [
      `export-${type}`,
      [`infer ${GRAPH} --labels few-classes.csv --out out.${type}`],
    ]),
  ),
  'export-report': [`report ${GRAPH} --budget 100 --out out.pdf`],
  'export-findings': [NEW, LABEL_MORE, AUDIT, 'report study.sonde --out out.pdf'],
};

function time(commands: readonly string[], study: Study): Timing {
  for (const name of ['study', 'colleague', 'out']) rmSync(study(`${name}.sonde`), { force: true });
  const withPaths = (command: string): string[] =>
    command.split(' ').map((word) => (/\.[a-z]/.test(word) ? study(word) : word));
  return commands.map((command) => timeProcess(sonde(...withPaths(command)))).at(-1)!;
}

const sizes = [USUAL_SIZE, 10 * USUAL_SIZE];
const studies = sizes.map(createStudy);
const row = startTable('case', ...sizes.map((size) => `${size.toLocaleString('en')} nodes`), 'ratio', 'peak memory');
for (const [name, commands] of Object.entries(cases).filter(
  ([name]) => isWanted(name) || isWanted(name.split('-')[0]),
)) {
  const [usual, large] = studies.map((study) => time(commands, study));
  const ratio = (large.seconds / usual.seconds).toFixed(1);
  row(name, seconds(usual.seconds), seconds(large.seconds), ratio, megabytes(large.megabytes));
}
