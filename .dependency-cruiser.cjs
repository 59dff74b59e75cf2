/** Each layer of the core, and the layers just below it. A layer may also import whatever those may. */
const coreLayers = {
  linalg: [],
  charts: [],
  graph: ['linalg'],
  model: ['graph'],
  inference: ['model'],
  sampling: ['inference'],
  attachment: ['graph'],
  evaluation: ['sampling', 'attachment', 'charts'],
  formats: ['graph'],
  project: ['evaluation', 'formats'],
  workflows: ['project'],
  report: ['workflows'],
  contract: ['report'],
};

const reach = (layer) => [layer, ...coreLayers[layer].flatMap(reach)];
const either = (names) => `(${[...new Set(names)].join('|')})`;

/** Of the project's own files, those under `from` may import only those that match `allowed`. */
function only(name, from, allowed) {
  return {
    name,
    severity: 'error',
    from: { path: from, pathNot: 'vite\\.config\\.ts$' },
    to: { path: '^(core|main|renderer|resources|test|bench)/', pathNot: allowed },
  };
}

const coreTop = '^core/[^/]+$';
const mainTop = '^main/[^/]+$';
const charts = '^core/(charts/|number(s|-text)\\.ts$)';
const contract = `^core/contract/|${charts}`;

module.exports = {
  forbidden: [
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'no-unresolved', severity: 'error', from: {}, to: { couldNotResolve: true } },
    {
      name: 'pure-core-and-renderer',
      severity: 'error',
      from: { path: '^(core|renderer)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'electron-only-in-its-entries',
      comment: 'Importing electron under plain Node starts its download.',
      severity: 'error',
      from: { pathNot: '^main/hosts/electron/(entry|preload)\\.ts$' },
      to: { path: 'node_modules/electron/', dependencyTypesNot: ['type-only'] },
    },
    only('core-top', coreTop, [coreTop]),
    ...Object.keys(coreLayers).map((layer) =>
      only(`core-${layer}`, `^core/${layer}/`, [coreTop, `^core/${either(reach(layer))}/`]),
    ),
    only('worker', '^main/worker/', ['^core/', mainTop, '^main/worker/']),
    only('service', '^main/service/', ['^core/', mainTop, '^main/(service|worker)/']),
    only('host', '^main/hosts/(web|electron|cli)/', [
      contract,
      mainTop,
      '^main/service/',
      '^main/hosts/([^/]+$|$1/)',
      '^main/hosts/web/serve\\.ts$',
    ]),
    only('ui', '^renderer/ui/', [charts, '^renderer/ui/']),
    only('canvas', '^renderer/canvas/', [charts, '^renderer/(ui|canvas)/']),
    only('feature', '^renderer/features/([^/]+)/', [
      contract,
      '^renderer/(ui|canvas|features/$1)/',
      '^renderer/app/.*\\.ts$',
    ]),
    only('app', '^renderer/app/', [contract, '^renderer/']),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '^core/linalg/kernels/' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.base.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default'],
      mainFields: ['module', 'main'],
    },
  },
};
