import fc from 'fast-check';
import { expect, test } from 'vitest';
import { gridGraph } from '../../../../core/graph/generators';
import { spreadOrder } from '../../../../core/sampling/cover/order';

test('every prefix of the spread order covers a path evenly, whatever its length', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 9000 }), fc.integer({ min: 1, max: 40 }), (length, spacing) => {
      const order = spreadOrder(gridGraph(1, length));
      expect(new Set(order).size).toBe(length);
      const prefix = [...order.slice(0, Math.ceil(length / spacing)).sort(), length];
      const gaps = prefix.slice(1).map((node, at) => node - prefix[at]);
      expect(Math.max(...gaps)).toBeLessThanOrEqual(3 * spacing);
    }),
    { examples: [[7624, 3]] },
  );
});
