/** Each layer of the core, and the layers just below it. A layer may also import whatever those may. */
const coreLayers = {
  linalg: [],
  charts: [],
  audit: ['linalg'],
  graph: ['linalg'],
  features: ['graph'],
  formats: ['features'],
  attachment: ['features'],
  model: ['features'],
  inference: ['model'],
  sampling: ['inference'],
  goals: ['sampling', 'audit'],
  project: ['goals', 'attachment', 'formats'],
  workflows: ['project', 'charts'],
  report: ['workflows'],
  contract: ['workflows'],
  client: ['contract'],
};

const reach = (layer) => [layer, ...coreLayers[layer].flatMap(reach)];
const either = (names) => `(${[...new Set(names)].join('|')})`;

/** Of the project's own files, those under `from` may import only those that match `allowed`. */
function only(name, from, allowed, to = {}) {
  return {
    name,
    severity: 'error',
    from: { path: from },
    to: { path: '^(core|main|renderer|resources|test|bench)/', pathNot: allowed, ...to },
  };
}

const coreTop = '^core/[^/]+$';
const mainTop = '^main/[^/]+$';
const charts = `^core/charts/|${coreTop}`;
const contract = `^core/(contract|client)/|${charts}`;
/** What the upper layers say of themselves without solving anything: their settings, and each goal's traits. */
const declarations = [
  '^core/[^/]+/settings\\.ts$',
  '^core/goals/(index|goal|[^/]+/goal)\\.ts$',
  '^core/graph/(network|id-index|growing)\\.ts$',
];
const running = { dependencyTypesNot: ['type-only'] };

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    { name: 'no-folder-cycles', severity: 'error', scope: 'folder', from: {}, to: { circular: true } },
    {
      name: 'every-folder-has-a-layer',
      severity: 'error',
      from: {},
      to: { path: `^core/(?!${either(Object.keys(coreLayers))}/)[^/]+/` },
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
    only('declarations-never-solve', declarations, [coreTop, ...declarations], running),
    only('project-never-solves', '^core/project/', [coreTop, ...declarations, '^core/(project|formats)/'], running),
    only('worker', '^main/worker/', ['^core/', mainTop, '^main/worker/']),
    only('service', '^main/service/', ['^core/', mainTop, '^main/(service|worker)/']),
    only('host', '^main/hosts/(web|electron|cli)/', [contract, mainTop, '^main/service/', '^main/hosts/([^/]+$|$1/)']),
    only('ui', '^renderer/ui/', [charts, '^renderer/ui/']),
    only('canvas', '^renderer/canvas/', [charts, '^renderer/(ui|canvas)/']),
    only('app', '^renderer/app/', [contract, '^renderer/(ui|canvas|app)/']),
    only('feature', '^renderer/features/([^/]+)/', [contract, '^renderer/(ui|canvas|app|features/$1)/']),
    only('shell', '^renderer/shell/', [contract, '^renderer/']),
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
