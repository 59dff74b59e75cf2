import { graphFromEdges } from '../../graph/graph';
import type { Network } from '../../graph/network';
import { rowOf, transpose } from '../../linalg/sparse';
import type { Monitor } from '../../monitor';
import { range } from '../arrays';
import { pickAttribute } from '../attribute-columns';
import { mean } from '../../linalg/statistics';
import type { Ratings } from '../data';
import { entryRows, rowLength, selectRows, strongestEntries } from '../rows';
import { deviationsFrom, usualRatings } from './histories';
import { linkAllItems, linkRows } from './item-links';
import { LEAST_RATINGS } from './protocol';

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
