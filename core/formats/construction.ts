// The edges of nodes that came without any. They follow from the attributes alone, so they can be made again later.
import { SondeError } from '../errors';
import { tfIdf } from '../features/text';
import { applyKernel } from '../graph/distance-weights';
import { graphFromEdges } from '../graph/graph';
import { linkPlaces, linkPoints, linkSimilarRows, type NearestLinks } from '../graph/neighbours/links';
import { attributeText, requireAttribute, type Construction, type Network } from '../graph/network';
import { mean, zScoreBy } from '../linalg/statistics';
import type { Monitor } from '../monitor';
import { formatCount } from '../numbers';
import { limits } from './limits';
import type { ImportOptions } from './options';
import { Notices, Refusal, tooLarge } from './problems';
import { quote, quoteSome } from './report';

export type Nearness = Pick<Construction, 'measure' | 'columns'>;

export function constructionOf(nearness: Nearness, { neighbours, weights, kernelWidth }: ImportOptions): Construction {
  const usual = kernelWidth === undefined || weights === 'distance' ? 'distance' : 'gaussian';
  const kernel = weights === 'gaussian' || weights === 'inverse' || weights === 'ignore' ? weights : usual;
  return { ...nearness, neighbours, kernel, ...(kernelWidth && { kernelWidth }) };
}

/** The network with each node joined to its nearest, in place of any edges that it had. */
export function construct(network: Network, construction: Construction, notices: Notices, monitor: Monitor): Network {
  const { measure, columns, neighbours } = construction;
  const size = network.ids.length;
  if (size * neighbours > limits.edges)
    throw tooLarge(notices.file, `There would be more than ${formatCount(limits.edges, 'edge')}`);
  const links = findLinks(network, construction, monitor);
  const together = construction.kernel === 'inverse' ? links.weights.indexOf(0) : -1;
  if (together >= 0) {
    const pair = quoteSome([links.sources[together], links.targets[together]].map((node) => network.ids[node]));
    const waysOut = [{ label: 'use 1 / (1 + d / width)', options: { weights: 'distance' as const } }];
    throw new Refusal(notices.file, `${pair} are at the distance 0, which has no inverse.`, { waysOut });
  }
  applyKernel(links.weights, construction);
  const graph = graphFromEdges(size, links);

  const where = columns.length > 0 ? quoteSome(columns) : 'position';
  const how = {
    globe: 'by great-circle distance, in kilometres',
    raw: `in ${where}`,
    standard: `in ${where}, each divided by its standard deviation`,
    text: `by the words in ${where}`,
  }[measure];
  const nearest = formatCount(Math.min(neighbours, size - 1), 'nearest neighbour');
  notices.note(`Joined each node to its ${nearest} ${how}.${links.exact ? '' : ' The search was approximate.'}`);
  const alone = network.ids.filter((_, node) => graph.offsets[node] === graph.offsets[node + 1]);
  if (alone.length > 0 && size > 1)
    notices.warn(
      `Left ${formatCount(alone.length, 'node')} without edges, with nothing to compare in ${where}: ${quoteSome(alone)}.`,
    );
  return { ...network, graph, arcs: undefined, construction };
}

function findLinks(network: Network, { measure, columns, neighbours }: Construction, monitor: Monitor): NearestLinks {
  if (columns.length === 0) {
    const none = new Float64Array();
    return linkPlaces(network.coordinates ?? { x: none, y: none, geographic: false }, neighbours, monitor);
  }
  const attributes = columns.map((name) => requireAttribute(network, name));
  if (measure === 'text') {
    const texts = network.ids.map((_, node) => attributes.map((column) => attributeText(column, node)).join(' '));
    return linkSimilarRows(tfIdf(texts), neighbours, monitor);
  }
  const numbers = attributes.map(({ name, kind, values }) => {
    if (kind === 'number') return values;
    throw new SondeError('invalid-input', `The column ${quote(name)} must hold numbers to say how near nodes are.`);
  });
  const [x, y] = numbers;
  if (measure === 'globe' || (columns.join() === network.coordinates?.columns?.join() && measure === 'raw'))
    return linkPlaces({ x, y, geographic: measure === 'globe' }, neighbours, monitor);
  return linkPoints(
    { values: pointsOf(numbers, measure === 'standard'), dimensions: numbers.length },
    neighbours,
    monitor,
  );
}

/** A gap takes its column's mean, so it counts neither for nor against a neighbour. A row of gaps stays one. */
function pointsOf(columns: readonly Float64Array[], standardised: boolean): Float64Array {
  const points = new Float64Array(columns.length * columns[0].length);
  const isKnown = columns[0].map((_, row) => Number(columns.some((column) => !Number.isNaN(column[row]))));
  columns.forEach((column, axis) => {
    const known = column.filter((value) => !Number.isNaN(value));
    const scaled = standardised ? zScoreBy(known) : Number;
    const usual = mean(known);
    column.forEach((value, row) => {
      points[row * columns.length + axis] = isKnown[row] ? scaled(Number.isNaN(value) ? usual : value) || 0 : NaN;
    });
  });
  return points;
}

/** The network with its edges made again without some columns, which must not help to predict themselves. */
export function withoutColumns(
  network: Network,
  withheld: readonly string[],
  notices: Notices,
  monitor: Monitor,
): Network {
  const { measure, columns: all } = network.construction!;
  const columns = all.filter((name) => !withheld.includes(name));
  const cause = `The nodes were joined by how near they are in ${quoteSome(withheld)}, which is what is to be estimated`;
  if (columns.length === 0)
    throw new SondeError(
      'invalid-input',
      `${cause}. Choose other columns for that (--neighbour-columns), or give a file of edges.`,
    );
  notices.note(`${cause}, so they were joined again without it.`);
  const construction = { ...network.construction!, columns, measure: measure === 'globe' ? 'raw' : measure };
  return construct(network, construction, notices, monitor);
}
