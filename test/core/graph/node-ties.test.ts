import { expect, test } from 'vitest';
import { graphFromEnds } from '../../../core/graph/generators';
import { tiesOf } from '../../../core/graph/node-ties';

const star = { ids: ['hub', 'a', 'b', 'c'], graph: graphFromEnds(4, [0, 1, 0, 2, 0, 3]), attributes: [] };
const ends = (sources: number[], targets: number[]) => ({
  sources: Int32Array.from(sources),
  targets: Int32Array.from(targets),
});

test('signed rows keep their direction, sign and date, and an edge without a row is still listed', () => {
  const ties = {
    ...ends([1, 0, 1, 0], [0, 2, 2, 0]),
    signs: Float64Array.of(-10, 1, 5, 3),
    times: Float64Array.of(7, NaN, 9, 9),
  };
  expect(tiesOf({ ...star, ties }, 0)).toEqual({
    node: 0,
    signed: true,
    ties: [{ other: 1, direction: 'in', value: -10, time: 7 }, { other: 2, direction: 'out', value: 1 }, { other: 3 }],
  });
});

test('arcs keep their direction and weight, unless each is listed alike from both ends', () => {
  const arcs = (...weights: number[]) => ({ ...ends([0, 1], [1, 0]), weights: Float64Array.from(weights) });
  expect(tiesOf({ ...star, arcs: arcs(2, 5) }, 1).ties).toEqual([
    { other: 0, direction: 'in', value: 2 },
    { other: 0, direction: 'out', value: 5 },
  ]);
  expect(tiesOf({ ...star, arcs: arcs(2, 2) }, 1).ties).toEqual([{ other: 0, value: 2 }]);
});

test('a list with the lower id always first has no direction', () => {
  const nodes = [...Array(12).keys()];
  const path = {
    ids: [...nodes, 12].map(String),
    graph: graphFromEnds(
      13,
      nodes.flatMap((node) => [node, node + 1]),
    ),
  };
  const arcs = {
    ...ends(
      nodes,
      nodes.map((node) => node + 1),
    ),
    weights: new Float64Array(12).fill(1),
  };
  expect(tiesOf({ ...path, arcs }, 9).ties).toEqual([{ other: 8 }, { other: 10 }]);
  [arcs.sources[0], arcs.targets[0]] = [1, 0];
  expect(tiesOf({ ...path, arcs }, 9).ties.map(({ direction }) => direction)).toEqual(['in', 'out']);
});

test('an unweighted, undirected graph gives bare neighbours', () => {
  expect(tiesOf(star, 0).ties).toEqual([{ other: 1 }, { other: 2 }, { other: 3 }]);
});
