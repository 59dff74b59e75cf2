// The figures of docs/inference.md. Cases: a graph's name, generated, small, positives, molene.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compare } from '../core/workflows/evaluate/compare';
import type { Experiment, Truth } from '../core/workflows/evaluate/trial-types';
import { truthFromColumn, truthFromNames } from '../core/workflows/evaluate/truth';
import type { InputFile } from '../core/formats/bytes';
import { importNetwork } from '../core/formats/import';
import { numberColumn } from '../core/formats/table/columns';
import { readTable } from '../core/formats/table/table';
import type { Graph } from '../core/graph/graph';
import type { Network } from '../core/graph/network';
import { inferClasses } from '../core/inference/classes';
import { inferValues, nodeReading } from '../core/inference/values';
import { sum } from '../core/linalg/vectors';
import { createModel, type Model } from '../core/model/model';
import { modelSettings } from '../core/model/settings';
import { createRandom, shuffle } from '../core/random';
import { makePlan } from '../core/goals/plan';
import type { MethodResult } from '../core/project/comparison';
import { startEngine } from '../main/worker/kernel-engine';
import { weakKinds } from './accuracy-graphs';
import { isWanted, options } from './support/options';
import { startTable } from './support/table';

const SEVEN = ['cora', 'citeseer', 'polblogs', 'email-eu-core', 'lastfm-asia', 'pubmed', 'facebook-page-page'];
const BUDGETS = [10, 20, 50, 100];
const DRAWS = 4;
const STATION_DRAWS = 10;

const engine = startEngine();
const mean = (values: readonly number[]): number => sum(values) / values.length;
const percent = (share: number): string => (100 * share).toFixed(1);
const defaultModel = (graph: Graph): Model => createModel(engine, graph, modelSettings.parse({}));

function dataFile(graph: string, name: string): InputFile {
  return { name, bytes: readFileSync(join(options.shared, 'data', 'graphs', graph, name)) };
}

async function readNetwork(name: string): Promise<Network> {
  return (await importNetwork({ graph: dataFile(name, 'edges.csv'), nodes: dataFile(name, 'nodes.csv') })).network;
}

async function readClasses(name: string): Promise<{ graph: Graph; truth: Truth }> {
  const network = await readNetwork(name);
  return { graph: network.graph, truth: truthFromColumn(network, 'label', 'classes') };
}

function simulate(
  model: Model,
  experiment: Pick<Experiment, 'truth' | 'methods' | 'budgets'> & Partial<Experiment>,
): MethodResult[] {
  return compare(model, { goal: 'classes', draws: DRAWS, seed: 0, ...experiment }).methods;
}

/** Accuracy and expected calibration error after each count of the default's picks, with or without answers on the way. */
function scoreDefault(
  model: Model,
  { labels }: Truth,
  answered: boolean,
): (budget: number) => { accuracy: number; error: number } {
  const allowed = Uint8Array.from(labels, (label) => Number(!Number.isNaN(label)));
  const answer = answered ? (node: number): number => labels[node] : undefined;
  const { picks } = makePlan(model, {
    goal: 'classes',
    budget: Math.max(...BUDGETS),
    seed: 0,
    checked: [],
    allowed,
    answer,
  });
  return (budget) => {
    const given = picks.slice(0, budget).map(({ node }) => ({ node, label: labels[node] }));
    const { predicted, confidence } = inferClasses(model, given);
    const picked = new Set(given.map(({ node }) => node));
    const scored = [...labels.keys()].filter((node) => allowed[node] && !picked.has(node));
    const isRight = (node: number): number => Number(predicted[node] === labels[node]);
    const excess = new Array<number>(10).fill(0);
    for (const node of scored)
      excess[Math.min(9, Math.floor(10 * confidence[node]))] += confidence[node] - isRight(node);
    return { accuracy: mean(scored.map(isRight)), error: sum(excess.map(Math.abs)) / scored.length };
  };
}

const CLASS_COLUMNS = [
  'default',
  ...BUDGETS.map((budget) => `at ${budget}`),
  'at 25',
  'planned ahead',
  'cover',
  'random',
  'calibration error',
  'planned ahead',
];

function classFigures({ graph, truth }: { graph: Graph; truth: Truth }): number[] {
  using model = defaultModel(graph);
  const [following, ahead] = [true, false].map((answered) => scoreDefault(model, truth, answered));
  const accuracies = BUDGETS.map((budget) => following(budget).accuracy);
  const others = simulate(model, { truth, methods: ['cover', 'random'], budgets: BUDGETS });
  return [
    mean(accuracies),
    ...accuracies,
    following(25).accuracy,
    mean(BUDGETS.map((budget) => ahead(budget).accuracy)),
    ...others.map(({ points }) => mean(points.map(({ score }) => score))),
    following(50).error,
    ahead(50).error,
  ];
}

const wanted = [...SEVEN, 'github-social'].filter((name) => isWanted(name));
if (wanted.length > 0) {
  const row = startTable('graph', ...CLASS_COLUMNS);
  const figures = new Map<string, number[]>();
  for (const name of wanted) {
    figures.set(name, classFigures(await readClasses(name)));
    row(name, ...figures.get(name)!.map(percent));
  }
  if (SEVEN.every((name) => figures.has(name))) {
    const means = CLASS_COLUMNS.map((_, column) => mean(SEVEN.map((name) => figures.get(name)![column])));
    row('mean of the first seven', ...means.map(percent));
  }
}

if (isWanted('generated')) {
  const row = startTable('kind', ...CLASS_COLUMNS);
  for (const [kind, generate] of Object.entries(weakKinds)) {
    const { graph, classes } = generate();
    row(kind, ...classFigures({ graph, truth: truthFromNames(classes.map(String), kind) }).map(percent));
  }
}

if (isWanted('small')) {
  const row = startTable('graph', 'accuracy with two labels');
  for (const name of ['karate', 'dolphins']) {
    const { graph, truth } = await readClasses(name);
    using model = defaultModel(graph);
    row(name, percent(simulate(model, { truth, methods: ['default'], budgets: [2] })[0].points[0].score));
  }
}

if (isWanted('positives')) {
  const row = startTable('graph', 'class', 'members', 'found in 100 checks', 'times chance');
  for (const name of ['cora', 'lastfm-asia']) {
    const { graph, truth } = await readClasses(name);
    using model = defaultModel(graph);
    truth.classes.forEach((title, positiveClass) => {
      const members = truth.labels.filter((label) => label === positiveClass).length;
      if (members >= 0.1 * model.size) return;
      const [{ points }] = simulate(model, {
        goal: 'positives',
        truth,
        positiveClass,
        methods: ['default'],
        budgets: [100],
      });
      row(name, title, members, points[0].score, (points[0].score / ((100 * members) / model.size)).toFixed(1));
    });
  }
}

if (isWanted('molene')) {
  const { graph, ids } = await readNetwork('molene-temperature');
  const series = await readTable(dataFile('molene-temperature', 'series.csv'), { headerRow: 1 });
  const stations = ids.map((id) => numberColumn(series, series.header.indexOf(id)));
  using model = defaultModel(graph);

  /** Over all hours and all other stations. */
  const score = (chosen: readonly number[]): { error: number; coverage: number } => {
    const others = [...ids.keys()].filter((station) => !chosen.includes(station));
    const outcomes = [...stations[0].keys()].flatMap((hour) => {
      const estimates = inferValues(
        model,
        chosen.map((station) => nodeReading(station, stations[station][hour])),
      );
      return others.map((station) => {
        const actual = stations[station][hour];
        const inside = estimates.lower[station] <= actual && actual <= estimates.upper[station];
        return { square: (estimates.mean[station] - actual) ** 2, inside: Number(inside) };
      });
    });
    return {
      error: Math.sqrt(mean(outcomes.map(({ square }) => square))),
      coverage: mean(outcomes.map(({ inside }) => inside)),
    };
  };
  const row = startTable('stations', 'RMSE, planned', 'RMSE, random', 'coverage, planned', 'coverage, random');
  for (const budget of [3, 5, 10]) {
    const planned = score(
      makePlan(model, { goal: 'values', budget, seed: 0, checked: [] }).picks.map(({ node }) => node),
    );
    const random = Array.from({ length: STATION_DRAWS }, (_, seed) =>
      score(shuffle([...ids.keys()], createRandom(seed)).slice(0, budget)),
    );
    const errors = [planned.error, mean(random.map(({ error }) => error))].map((error) => `${error.toFixed(2)} °C`);
    row(budget, ...errors, percent(planned.coverage), percent(mean(random.map(({ coverage }) => coverage))));
  }
}
