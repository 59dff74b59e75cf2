import { graphFromEnds, gridGraph } from '../../core/graph/generators';
import type { Graph } from '../../core/graph/graph';
import { nearestNeighbours } from '../../core/graph/nearest-neighbours';
import { createRandom, randomIndex, randomNormal, type Random } from '../../core/random';

export interface Classified {
  readonly graph: Graph;
  readonly classes: readonly number[];
}

function draw<Item>(items: readonly Item[], random: Random): Item {
  return items[randomIndex(random, items.length)];
}

/** Class k as often as its share says. */
function tickets(shares: readonly number[]): number[] {
  return shares.flatMap((share, label) => new Array<number>(Math.round(share)).fill(label));
}

/**
 * Each node brings `links` edges. One stays within its class with probability `homophily`, and goes to a node that has
 * edges already, in proportion to them, half of the time: that makes hubs.
 */
function communities(shares: readonly number[], links: number, homophily: number, random: Random): Classified {
  const classes = Array.from({ length: 3000 }, () => draw(tickets(shares), random));
  const everyone = [...classes.keys()];
  const members = shares.map((_, label) => everyone.filter((node) => classes[node] === label));
  const linked = members.map((nodes) => [nodes[0]]);
  const ends: number[] = [];
  for (let edge = 0; edge < links * classes.length; edge++) {
    const node = edge % classes.length;
    const label = classes[random() < homophily ? node : draw(everyone, random)];
    const other = draw(random() < 0.5 ? members[label] : linked[label], random);
    linked[label].push(other);
    if (other !== node) ends.push(node, other);
  }
  return { graph: graphFromEnds(classes.length, ends), classes };
}

const CARRIERS = 60;

/** Providers by country: the carriers link to each other and take a share of all links, whatever the country. */
function providers(random: Random, share: number): Classified {
  const [size, carriers] = [4000, CARRIERS];
  const countries = tickets(Array.from({ length: 12 }, (_, rank) => 60 / (rank + 1)));
  const carrierTickets = tickets(Array.from({ length: carriers }, (_, rank) => 50 / (rank + 1) ** 0.7));
  const classes = Array.from({ length: size }, () => draw(countries, random));
  const linked = new Map(countries.map((country) => [country, [] as number[]]));
  const ends: number[] = [];
  for (let node = 0; node < carriers; node++) {
    for (let other = 0; other < node; other++) if (random() < 0.5) ends.push(node, other);
  }
  for (let node = carriers; node < size; node++) {
    const domestic = linked.get(classes[node])!;
    for (let link = randomIndex(random, 3); link >= 0; link--) {
      const abroad = domestic.length === 0 || random() < share;
      const other = draw(abroad ? carrierTickets : domestic, random);
      if (!abroad) domestic.push(other);
      ends.push(node, other);
    }
    domestic.push(node);
  }
  return { graph: graphFromEnds(size, ends), classes };
}

/**
 * The same, as on the real Internet: every carrier is of the first country, whose providers are a third of all, and half of
 * all links go to carriers.
 */
function oneCountryCarriers(random: Random): Classified {
  const { graph, classes } = providers(random, 0.5);
  return { graph, classes: classes.map((country, node) => (node < CARRIERS ? 0 : country)) };
}

/** Stars whose centres are of one class and link to each other, with leaves of the others, mostly of one. */
function stars(random: Random): Classified {
  const [size, centres] = [1500, 50];
  const classes = Array.from({ length: size }, (_, node) =>
    node < centres ? 0 : 1 + draw(tickets([6, 2, 1]), random),
  );
  const ends = classes.flatMap((_, node) => [
    node,
    (node + 1 + randomIndex(random, centres - 1)) % centres,
    node,
    (node + 1) % centres,
  ]);
  return { graph: graphFromEnds(size, ends), classes };
}

/** A 60 × 60 grid, cut into the regions nearest to 14 points, in five classes. */
function regions(random: Random): Classified {
  const side = 60;
  const centres = Array.from({ length: 14 }, () => [side * random(), side * random()]);
  const classes = Array.from({ length: side ** 2 }, (_, node) => {
    const distances = centres.map(([x, y]) => Math.hypot((node % side) - x, Math.floor(node / side) - y));
    return distances.indexOf(Math.min(...distances)) % 5;
  });
  return { graph: gridGraph(side, side), classes };
}

/** Twenty overlapping clusters in six dimensions and eight classes, each point joined to its eight nearest. */
function clusters(random: Random): Classified {
  const [size, dimensions] = [3000, 6];
  const centres = Array.from({ length: 20 }, () => Array.from({ length: dimensions }, () => 2 * randomNormal(random)));
  const own = Array.from({ length: size }, () => randomIndex(random, centres.length));
  const values = Float64Array.from(own.flatMap((cluster) => centres[cluster].map((x) => x + randomNormal(random))));
  const { indices, count } = nearestNeighbours({ values, dimensions }, 8);
  const ends = [...indices].flatMap((other, at) => [Math.floor(at / count), other]);
  return { graph: graphFromEnds(size, ends), classes: own.map((cluster) => cluster % 8) };
}

/** One graph of each kind on which covering is known to be weak. */
export const weakKinds: Record<string, () => Classified> = {
  'hubs across classes': () => providers(createRandom(1), 0.3),
  'hubs of one class': () => oneCountryCarriers(createRandom(7)),
  'stars across classes': () => stars(createRandom(8)),
  'no homophily': () => communities([6, 3, 1], 4, 0, createRandom(2)),
  'one dominant class': () => communities([17, 2, 1], 4, 0.6, createRandom(3)),
  'weak communities': () => communities([1, 1, 1, 1], 4, 0.55, createRandom(4)),
  grid: () => regions(createRandom(5)),
  'nearest neighbours': () => clusters(createRandom(6)),
};
