// What 90% intervals hold for newcomers that are unlike the training arrivals: with gaps among their attributes, with
// an attribute beyond the known range, or after a table with tied times that is sorted by value.
import { join } from 'node:path';
import { range } from '../core/attachment/arrays';
import { numberColumn } from '../core/attachment/graph/columns';
import { GraphForecaster } from '../core/attachment/graph/forecaster';
import { trainOnGraph } from '../core/attachment/graph/training';
import { asNewcomer, fromNodeTable } from '../core/attachment/graph/training-set';
import { attachmentSettings } from '../core/attachment/settings';
import { importNetwork } from '../core/formats/import';
import { requireAttribute, type Attribute, type Network } from '../core/graph/network';
import { subnetwork } from '../core/graph/network-edits';
import { evenSample } from '../core/linalg/principal-components';
import { mean } from '../core/linalg/statistics';
import { unmonitored } from '../core/monitor';
import { createRandom, shuffle, type Random } from '../core/random';
import { readInput } from '../main/worker/read-input';
import { stations } from '../resources/examples/stations';
import { isWanted, options } from './support/options';
import { startTable } from './support/table';

const SEEDS = [0, 1, 2];
const HELD_OUT = 0.2;
const MOST_ASKED = 200;

interface Study {
  readonly network: Network;
  readonly value: string;
  readonly attributes: readonly string[];
}

/** Which nodes are the newcomers, which of their attributes are given, and the others' times. */
interface Trial {
  readonly newcomers: Int32Array;
  readonly given?: (name: string) => boolean;
  readonly times?: Float64Array;
}

function publicSet(name: string, attributes: string, hasEdges = true): () => Promise<Study> {
  const read = (file: string): ReturnType<typeof readInput> =>
    readInput(join(options.shared, 'data/attributed', name, file));
  return async () => {
    const nodes = await read('nodes.csv');
    const { network } = await importNetwork(hasEdges ? { graph: await read('edges.csv'), nodes } : { graph: nodes });
    return { network, value: 'truth', attributes: attributes.split(' ') };
  };
}

const COUNTIES = 'degrees unemployment population births deaths migration';
const studies: Record<string, () => Promise<Study>> = {
  stations: async () => ({
    network: stations.data() as Network,
    value: 'temperature',
    attributes: ['altitude', 'terrain', 'x', 'y'],
  }),
  'county-income': publicSet('county-income', `margin ${COUNTIES}`),
  'county-votes': publicSet('county-votes', `income ${COUNTIES}`),
  'chicago-roads': publicSet('chicago-roads', 'capacity length minutes kind'),
  water: publicSet('water', 'x y elevation demand'),
  meuse: publicSet('meuse', 'x y elev dist_m ffreq', false),
  ozone: publicSet('ozone', 'longitude latitude day55 day56 day57 day58 day59 day60', false),
};

function covered({ network, value, attributes }: Study, { newcomers, given, times }: Trial, split: number): number {
  const truth = numberColumn(network, value);
  const hidden = truth.slice();
  for (const node of newcomers) hidden[node] = NaN;
  const columns: Attribute[] = [
    { name: 'known', kind: 'number', values: hidden },
    { name: 'time', kind: 'number', values: times ?? hidden },
  ];
  const known = { ...network, attributes: [...columns, ...network.attributes] };
  const data = fromNodeTable(known, { value: 'known', time: times && 'time', attributes }, split);
  const forecaster = new GraphForecaster(trainOnGraph(data, attachmentSettings.parse({}), unmonitored));
  const hits = Array.from(evenSample(newcomers.length, MOST_ASKED), (at) => {
    const node = newcomers[at];
    const shown = attributes.filter((name) => given?.(name) ?? true).map((name) => requireAttribute(network, name));
    const [{ interval }] = forecaster.predict({ ...asNewcomer(network, node, shown), links: [] }, { links: 0 });
    return Number(interval![0] <= truth[node] && truth[node] <= interval![1]);
  });
  return mean(hits);
}

function trialsOf({ network, value, attributes }: Study, random: Random): Record<string, Trial[]> {
  const truth = numberColumn(network, value);
  const valued = range(0, truth.length).filter((node) => Number.isFinite(truth[node]));
  const count = Math.round(HELD_OUT * valued.length);
  const newcomers = shuffle(valued.slice(), random).slice(0, count);
  const numbers = attributes.flatMap((name) => {
    const { kind, values } = requireAttribute(network, name);
    return kind === 'number' ? [values] : [];
  });
  return {
    complete: [{ newcomers }],
    'one missing': attributes.map((missing) => ({ newcomers, given: (name) => name !== missing })),
    'one given': attributes.map((only) => ({ newcomers, given: (name) => name === only })),
    'half missing': [{ newcomers, given: () => random() < 0.5 }],
    'out of range': numbers.flatMap((values) => {
      const ranked = valued.filter((node) => !Number.isNaN(values[node])).sort((a, b) => values[a] - values[b]);
      const [low, high] = [count >> 1, -1 - (count >> 1)].map((rank) => values[ranked.at(rank)!]);
      const tails = [ranked.filter((node) => values[node] < low), ranked.filter((node) => values[node] > high)];
      return tails.filter(({ length }) => length > 0).map((newcomers) => ({ newcomers }));
    }),
    'tied times': [{ newcomers, times: truth.map(() => 0) }],
  };
}

/** The same nodes, listed by value. */
function sortedByValue({ network, ...study }: Study): Study {
  const truth = numberColumn(network, study.value);
  const order = range(0, truth.length).sort((a, b) => (truth[a] || 0) - (truth[b] || 0));
  return { ...study, network: subnetwork(network, order) };
}

const KINDS = ['complete', 'one missing', 'one given', 'half missing', 'out of range', 'tied times'];
const row = startTable('mean coverage (worst attribute)', ...KINDS);
for (const [name, read] of Object.entries(studies).filter(([name]) => isWanted(name))) {
  const study = sortedByValue(await read());
  const draws = SEEDS.map((seed) => trialsOf(study, createRandom(seed)));
  const cells = KINDS.map((kind) => {
    const shares = draws[0][kind].map((_, k) =>
      mean(draws.map((trials, seed) => covered(study, trials[kind][k], seed))),
    );
    const [usual, worst] = [mean(shares), Math.min(...shares)].map((share) => Math.round(100 * share));
    return shares.length > 1 ? `${usual} (${worst})` : usual;
  });
  row(name, ...cells);
}
