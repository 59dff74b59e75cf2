import { graphFromEdges } from '../../graph/graph';
import type { Network } from '../../graph/network';
import { rowLength, rowOf, transpose } from '../../linalg/sparse';
import type { Monitor } from '../../monitor';
import { range } from '../arrays';
import { attributeOf, pickAttribute } from '../attribute-columns';
import { mean } from '../../linalg/statistics';
import type { Newcomer, Ratings } from '../data';
import { admitToNetwork } from '../graph/growth';
import { entryRows, selectRows, strongestEntries } from '../rows';
import { deviationsFrom, usualRatings } from './histories';
import { linkAllItems, linkRows } from './item-links';
import { LEAST_RATINGS } from './protocol';
import { withYear } from './table';

const EDGES_PER_ITEM = 3;

/** A graph for a project that has only ratings: the well-rated items, each joined to the few most like it. */
export function itemNetwork(data: Ratings, monitor: Monitor): Network {
  const ratings = transpose(data.matrix, data.items.length);
  const kept = range(0, data.items.length).filter((item) => rowLength(ratings, item) >= LEAST_RATINGS);
  const deviations = transpose(deviationsFrom(usualRatings(data.matrix), data.matrix), data.items.length);
  const similar = linkAllItems(transpose(selectRows(deviations, kept), data.users.length), kept.length, monitor);
  const links = strongestEntries(linkRows(similar, range(0, kept.length)), EDGES_PER_ITEM);
  const own = [
    { name: 'title', kind: 'text', values: Array.from(kept, (item) => data.titles[item]) },
    {
      name: 'mean rating',
      kind: 'number',
      values: Float64Array.from(kept, (item) => Number(mean(rowOf(ratings, item).values).toPrecision(3))),
    },
    { name: 'ratings', kind: 'number', values: Float64Array.from(kept, (item) => rowLength(ratings, item)) },
  ] as const;
  const described = data.attributes.filter(({ name }) => own.every((column) => column.name !== name));
  return {
    ids: Array.from(kept, (item) => data.items[item]),
    graph: graphFromEdges(kept.length, { sources: entryRows(links), targets: links.indices, weights: links.values }),
    attributes: [...own, ...described.map((attribute) => pickAttribute(attribute, kept))],
    nameAttribute: 'title',
  };
}

/** Puts admitted items on a graph that `itemNetwork` made, as yet without links. Any other graph is not theirs to join. */
export function admitToItemNetwork(network: Network, items: readonly Newcomer[]): Network | undefined {
  const [title, rating, count] = network.attributes.map(({ name }) => name);
  if (title !== 'title' || rating !== 'mean rating' || count !== 'ratings') return undefined;
  const nodes = items.map((item) => {
    const ratings = item.links.map(({ weight }) => weight);
    const attributes = [
      { name: title, value: attributeOf(item, 'title') || item.id },
      { name: rating, value: ratings.length > 0 ? mean(ratings).toPrecision(3) : '' },
      { name: count, value: String(ratings.length) },
      ...withYear(item).attributes,
    ];
    return { id: item.id, attributes, links: [] };
  });
  return admitToNetwork(network, nodes);
}
