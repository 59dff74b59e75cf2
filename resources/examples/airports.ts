import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { graphFromEnds } from '../../core/graph/generators';
import type { Attribute } from '../../core/graph/network';
import { packageFile } from '../package-file';
import type { ExampleSource } from './example';

function readRows(name: string): Record<string, string>[] {
  const text = readFileSync(packageFile(`vega-datasets/data/${name}`), 'utf8');
  return Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;
}

export const airports: ExampleSource = {
  id: 'airports',
  title: 'US airports',
  description:
    'Airports joined by their routes in 2008. Where would a few monitors tell the most about all the others?',
  credit: 'US Bureau of Transportation Statistics and FAA (public domain), as packaged in vega-datasets.',
  goal: 'values',
  step: 'plan',
  question: 'Where should monitors go?',
  network() {
    const routes = readRows('flights-airport.csv');
    const departures = new Map<string, number>();
    for (const { origin, count } of routes) departures.set(origin, (departures.get(origin) ?? 0) + Number(count));
    const served = new Set(routes.flatMap(({ origin, destination }) => [origin, destination]));
    const places = readRows('airports.csv').filter(({ iata }) => served.has(iata));
    const ids = places.map(({ iata }) => iata);
    // A route and its return are one edge.
    const pairs = new Set(routes.map(({ origin, destination }) => [origin, destination].sort().join(' ')));
    const text = (name: string): Attribute => ({ name, kind: 'text', values: places.map((place) => place[name]) });
    const numbers = (name: string): Float64Array => Float64Array.from(places, (place) => Number(place[name]));
    return {
      ids,
      graph: graphFromEnds(
        ids.length,
        [...pairs].flatMap((pair) => pair.split(' ').map((id) => ids.indexOf(id))),
      ),
      attributes: [
        text('name'),
        text('city'),
        text('state'),
        { name: 'departures', kind: 'number', values: Float64Array.from(ids, (id) => departures.get(id) ?? 0) },
      ],
      nameAttribute: 'name',
      coordinates: { x: numbers('longitude'), y: numbers('latitude'), geographic: true },
    };
  },
};
