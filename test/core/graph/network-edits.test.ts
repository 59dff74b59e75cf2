import { expect, test } from 'vitest';
import { edgesOf, graphFromEdges } from '../../../core/graph/graph';
import { withNodeOrder } from '../../../core/graph/network-edits';

test('a new order with further ids keeps each edge and cell with its nodes', () => {
  const graph = graphFromEdges(2, {
    sources: Int32Array.of(0),
    targets: Int32Array.of(1),
    weights: Float64Array.of(3),
  });
  const attributes = [{ name: 'depth', kind: 'number', values: Float64Array.of(5, 7) }];
  const grown = withNodeOrder({ ids: ['a', 'b'], graph, attributes }, ['new', 'b', 'a']);
  expect([...grown.attributes[0].values]).toEqual([NaN, 7, 5]);
  expect(Object.values(edgesOf(grown.graph)).map((column) => [...column])).toEqual([[1], [2], [3]]);
});
