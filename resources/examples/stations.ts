import { graphFromEdges, type Graph } from '../../core/graph/graph';
import { nearestNeighbours } from '../../core/graph/nearest-neighbours';
import { createRandom, randomNormal } from '../../core/random';
import { bump, GENERATED, type ExampleSource } from './example';

const STATIONS = 300;
/** The last to be installed have no reading yet. */
const NEWCOMERS = 10;
const LINKS = 6;
const WIDTH_KM = 160;
const HEIGHT_KM = 100;
const LINK_SCALE_KM = 14;
const COOLING_PER_METRE = 0.0065;
const DAY_MS = 86_400_000;

function altitudeAt(x: number, y: number): number {
  return 40 + 1300 * bump(x, y, [115, 68, 30]) + 700 * bump(x, y, [45, 28, 22]);
}

function seaLevelTemperatureAt(x: number, y: number): number {
  return 19 - 0.035 * y + 1.5 * Math.sin(x / 28) + 2.5 * bump(x, y, [30, 78, 16]);
}

function terrainAt(altitude: number): string {
  return altitude > 700 ? 'mountain' : altitude > 250 ? 'upland' : 'lowland';
}

/** Joins each station to its nearest, with a Gaussian weight. */
function linkNearest(x: Float64Array, y: Float64Array): Graph {
  const points = Float64Array.from([...x.keys()].flatMap((station) => [x[station], y[station]]));
  const { indices, distances } = nearestNeighbours({ values: points, dimensions: 2 }, LINKS);
  const weights = new Map<number, number>();
  indices.forEach((other, at) => {
    const station = Math.floor(at / LINKS);
    weights.set(
      Math.min(station, other) * STATIONS + Math.max(station, other),
      Math.exp(-((distances[at] / LINK_SCALE_KM) ** 2)),
    );
  });
  return graphFromEdges(STATIONS, {
    sources: Int32Array.from(weights.keys(), (pair) => Math.floor(pair / STATIONS)),
    targets: Int32Array.from(weights.keys(), (pair) => pair % STATIONS),
    weights: Float64Array.from(weights.values()),
  });
}

export const stations: ExampleSource = {
  id: 'stations',
  title: 'Weather stations (generated)',
  description: 'Made-up stations, installed one after another. What will the next one read?',
  credit: GENERATED,
  goal: 'values',
  step: 'arrivals',
  truth: 'temperature',
  question: 'What is the temperature at each station?',
  data() {
    const random = createRandom(1);
    const tenth = (value: number): number => Math.round(10 * value) / 10;
    const x = Float64Array.from({ length: STATIONS }, () => tenth(WIDTH_KM * random()));
    const y = Float64Array.from({ length: STATIONS }, () => tenth(HEIGHT_KM * random()));
    const altitude = x.map((_, station) => Math.round(altitudeAt(x[station], y[station]) * (0.85 + 0.3 * random())));
    const temperature = x
      .map((_, station) => seaLevelTemperatureAt(x[station], y[station]) - COOLING_PER_METRE * altitude[station])
      .map((value) => tenth(value + 0.25 * randomNormal(random)))
      .fill(NaN, STATIONS - NEWCOMERS);
    const installed = [...x.keys()].map((station) =>
      new Date(Date.UTC(2016, 0, 4) + 9 * DAY_MS * station).toISOString().slice(0, 10),
    );
    return {
      ids: [...x.keys()].map((station) => `S${String(station + 1).padStart(3, '0')}`),
      graph: linkNearest(x, y),
      attributes: [
        { name: 'temperature', kind: 'number', values: temperature },
        { name: 'altitude', kind: 'number', values: altitude },
        { name: 'terrain', kind: 'text', values: [...altitude].map(terrainAt) },
        { name: 'installed', kind: 'text', values: installed },
        { name: 'x', kind: 'number', values: x },
        { name: 'y', kind: 'number', values: y },
      ],
      coordinates: { x, y, geographic: false, columns: ['x', 'y'] },
    };
  },
};
