import { buildRatings } from '../../../core/attachment/ratings/table';
import { rowsFromVectors } from '../../../core/linalg/sparse';
import { attachmentSettings } from '../../../core/attachment/settings';
import { edgesOf, graphFromEdges } from '../../../core/graph/graph';
import { attributeText, type Network } from '../../../core/graph/network';
import { createRandom, randomNormal } from '../../../core/random';

export const settingsOf = (given = {}) => attachmentSettings.parse(given);

export function sparse(rows: readonly number[][]) {
  return rowsFromVectors(
    rows.map((row) => ({ indices: [...row.keys()].filter((k) => row[k] !== 0), values: row.filter((v) => v !== 0) })),
  );
}

export function largestDifference(actual: ArrayLike<number>, expected: ArrayLike<number>) {
  if (actual.length !== expected.length) return Infinity;
  return Math.max(0, ...Array.from(actual, (value, k) => Math.abs(value - expected[k])));
}

/** Stations in the unit square, joined when close, with a temperature that is smooth in space but for noise. */
export function stations(size: number, seed = 0, missing = 0): Network {
  const random = createRandom(seed);
  const [x, y] = [0, 1].map(() => Float64Array.from({ length: size }, random));
  const temperature = x.map((east, k) =>
    k < size - missing ? 15 + 3 * Math.sin(5 * east) + 4 * y[k] + 0.5 * randomNormal(random) : NaN,
  );
  const edges = [];
  for (let a = 0; a < size; a++) {
    for (let b = 0; b < a; b++) {
      const distance = size * ((x[a] - x[b]) ** 2 + (y[a] - y[b]) ** 2);
      if (distance < 6) edges.push([a, b, Math.exp(-distance / 4)]);
    }
  }
  return {
    ids: Array.from(x, (_, k) => `s${k}`),
    graph: graphFromEdges(size, {
      sources: Int32Array.from(edges, (edge) => edge[0]),
      targets: Int32Array.from(edges, (edge) => edge[1]),
      weights: Float64Array.from(edges, (edge) => edge[2]),
    }),
    attributes: [
      { name: 'x', kind: 'number', values: x },
      { name: 'y', kind: 'number', values: y },
      { name: 'order', kind: 'number', values: x.map((_, k) => k) },
      { name: 'temperature', kind: 'number', values: temperature },
    ],
  };
}

const GENRES = ['Comedy', 'Drama', 'Horror', 'Romance'];

/** Whole-star ratings from users' habits and tastes for genres, and films' quality. */
export function filmRatings(userCount = 60, filmCount = 200, seed = 0) {
  const random = createRandom(seed);
  const normal = () => randomNormal(random);
  const films = Array.from({ length: filmCount }, (_, k) => {
    const year = 1960 + Math.floor(50 * random());
    return {
      id: k + 1,
      title: `Film ${k + 1} (${year})`,
      year,
      genre: Math.floor(4 * random()),
      quality: 0.4 * normal(),
    };
  });
  const ratings = [];
  for (let user = 1; user <= userCount; user++) {
    const [habit, tastes, appetite] = [3.2 + 0.4 * normal(), GENRES.map(() => 0.6 * normal()), 0.2 + 0.4 * random()];
    for (const film of films) {
      if (random() > appetite) continue;
      const rating = Math.round(habit + tastes[film.genre] + film.quality + 0.5 * normal());
      ratings.push({ user, film: film.id, rating: Math.min(5, Math.max(1, rating)) });
    }
  }
  return { userCount, films: films.map((film) => ({ ...film, genre: GENRES[film.genre] })), ratings };
}

export function ratingsData({ userCount, films, ratings } = filmRatings()) {
  const ids = films.map(({ id }) => String(id));
  return buildRatings(
    {
      users: Array.from({ length: userCount }, (_, k) => String(k + 1)),
      items: ids,
      userOf: Int32Array.from(ratings, ({ user }) => user - 1),
      itemOf: Int32Array.from(ratings, ({ film }) => film - 1),
      values: Float64Array.from(ratings, ({ rating }) => rating),
    },
    {
      ids,
      titles: films.map(({ title }) => title),
      attributes: [
        { name: 'year', kind: 'number', values: Float64Array.from(films, ({ year }) => year) },
        { name: 'genres', kind: 'text', values: films.map(({ genre }) => genre) },
      ],
    },
  );
}

export function ratingsFiles({ films, ratings } = filmRatings()) {
  return {
    ratings: `userId,movieId,rating,timestamp\n${ratings.map((row) => `${row.user},${row.film},${row.rating},0\n`).join('')}`,
    items: `movieId,title,genres\n${films.map(({ id, title, genre }) => `${id},${title},${genre}\n`).join('')}`,
  };
}

export function stationFiles({ ids, graph, attributes } = stations(200, 0, 4)) {
  const { sources, targets, weights } = edgesOf(graph);
  const cells = (node) => attributes.map((attribute) => attributeText(attribute, node));
  return {
    edges: `source,target,weight\n${Array.from(weights, (weight, k) => `${ids[sources[k]]},${ids[targets[k]]},${weight}\n`).join('')}`,
    nodes: `id,${attributes.map(({ name }) => name)}\n${ids.map((id, node) => `${id},${cells(node)}\n`).join('')}`,
  };
}
