// The files of an invented survey of any size: sites in a plane, each linked to its nearest, with values and classes.
import { writeFileSync } from 'node:fs';
import { nearestNeighbours } from '../../core/graph/nearest-neighbours';
import { createRandom, randomIndex, randomNormal } from '../../core/random';
import { scratchPath } from './graphs';
import { graphFormats, type Links } from './graph-formats';

const LINKS_PER_SITE = 4;
const SITES_PER_DISTRICT = 50;
const FEW_LABELS = 100;
const MEASUREMENTS = 30;
const WORDS = { each: 30, all: 20_000 };
const RATINGS_PER_USER = 50;

export type Study = (name: string) => string;

/** @returns the path of the survey's file of a name, which is written on first use */
export function createStudy(size: number): Study {
  const random = createRandom(size);
  const times = <Item>(length: number, make: (at: number) => Item): Item[] =>
    Array.from({ length }, (_, at) => make(at));
  const table = (header: string, rows: unknown[][]): string => `${header}\n${rows.join('\n')}\n`;
  const noisy = (mean: number, deviation: number): string => (mean + deviation * randomNormal(random)).toFixed(2);

  const places = Float64Array.from({ length: 2 * size }, random);
  const { indices } = nearestNeighbours({ values: places, dimensions: 2 }, LINKS_PER_SITE);
  const links: Links = {
    size,
    rows: Array.from(indices, (other, at) => [Math.floor(at / LINKS_PER_SITE), other, 1 + randomIndex(random, 9)]),
  };
  const side = Math.sqrt(size / SITES_PER_DISTRICT);
  const sites = times(size, (node) => {
    const [x, y] = places.subarray(2 * node);
    const level = Math.sin(9 * x) + Math.cos(7 * y);
    const kind = level > 1.5 ? 'rare' : ['clay', 'sand', 'loam'][Math.floor(5 * x + y + 0.2 * random()) % 3];
    const district = `d${Math.floor(side * x)}-${Math.floor(side * y)}`;
    return { id: `s${node}`, x, y, value: noisy(level, 0.2), kind, district, cost: 1 + (node % 7), wet: +(y < 0.2) };
  });
  const labels = (column: 'value' | 'kind', from: number, to: number) => (): string =>
    table(
      'id,label',
      sites.slice(from, to).map((site) => [site.id, site[column]]),
    );
  const placeOf = (node: number): number[] => [sites[node].x, sites[node].y];
  const map = (count: number, make: (at: number) => [object, string, unknown]) => (): string =>
    JSON.stringify({
      type: 'FeatureCollection',
      features: times(count, make).map(([properties, type, coordinates]) => ({
        type: 'Feature',
        properties,
        geometry: { type, coordinates },
      })),
    });
  const films = size / 20;
  const measured = `id,${times(MEASUREMENTS, (column) => `m${column}`)}`;
  const measure = ({ id, x, y, value }: (typeof sites)[number]): string[] => [
    id,
    ...times(MEASUREMENTS, (k) => noisy(Math.sin(k * x) + (k % 5) * y + (k % 3) * Number(value), 0.1)),
  ];
  // A few words are common, and which they are changes from west to east.
  const wordAt = (x: number): string =>
    `w${Math.floor(WORDS.all * (random() ** 3 + Math.floor(20 * x) / 20)) % WORDS.all}`;

  const contents: Record<string, () => string | Uint8Array> = {
    ...Object.fromEntries(Object.entries(graphFormats).map(([type, write]) => [`edges.${type}`, () => write(links)])),
    'nodes.csv': () => table(Object.keys(sites[0]).join(), sites.map(Object.values)),
    'few-values.csv': labels('value', 0, FEW_LABELS),
    'few-classes.csv': labels('kind', 0, FEW_LABELS),
    'most-values.csv': labels('value', FEW_LABELS, size),
    'most-classes.csv': labels('kind', FEW_LABELS, size),
    'half-values.csv': labels('value', FEW_LABELS, size / 2),
    'half-classes.csv': labels('kind', FEW_LABELS, size / 2),
    'moved.csv': () => graphFormats.csv({ size, rows: links.rows.filter(([a, b]) => a % 100 > 0 && b % 100 > 0) }),
    'points.geojson': map(size, (node) => [{ id: `s${node}` }, 'Point', placeOf(node)]),
    'lines.geojson': map(links.rows.length, (at) => [{}, 'LineString', links.rows[at].slice(0, 2).map(placeOf)]),
    'areas.geojson': map(size, (node) => {
      const across = Math.ceil(Math.sqrt(size));
      const corner = (k: number): number[] =>
        [(node % across) + Number(k === 1 || k === 2), Math.floor(node / across) + Number(k === 2 || k === 3)].map(
          (steps) => steps / across,
        );
      return [{ id: `s${node}` }, 'Polygon', [times(5, corner)]];
    }),
    'readings.csv': () =>
      table(
        'site,date,level',
        sites
          .slice(0, size / 10)
          .flatMap(({ id, x, y }) =>
            times(28, (day) => [id, `2024-02-${String(day + 1).padStart(2, '0')}`, noisy(Math.sin(day * x) + y, 0.1)]),
          ),
      ),
    'measurements.csv': () => table(measured, sites.map(measure)),
    'described.csv': () =>
      table(
        `${measured},notes`,
        sites.map((site) => [...measure(site), times(WORDS.each, () => wordAt(site.x)).join(' ')]),
      ),
    'newcomers.csv': () =>
      table(
        'id,x,y',
        times(size / 10, (at) => [`new${at}`, random(), random()]),
      ),
    'films.csv': () =>
      table(
        'item,genre,year',
        times(films, (film) => [film, `g${film % 12}`, 1970 + (film % 50)]),
      ),
    'ratings.csv': () => {
      const rated = (): number[] => [...new Set(times(RATINGS_PER_USER, () => Math.floor(films * random() ** 2)))];
      const stars = (user: number, film: number): number => Math.round(1 + (user % 2) + (film % 12) / 6 + random());
      const rows = times(size / 10, (user) => rated().map((film) => [user, film, stars(user, film)]));
      return table('user,item,rating', rows.flat());
    },
  };
  const written = new Set<string>();
  return (name) => {
    const path = scratchPath(`${size}-${name}`);
    if (name in contents && !written.has(name)) writeFileSync(path, contents[name]());
    written.add(name);
    return path;
  };
}
