import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inSlices } from '../../../../renderer/app/slices';
import { runQuery } from '../../../../renderer/shell/table/query';

const textColumn = (key, values) => ({ key, text: (node) => values[node] });
const numberColumn = (key, numbers) => ({ key, numbers, text: (node) => String(numbers[node]) });
const listed = async (size, columns, query) => [
  ...(await inSlices(runQuery(size, columns, { search: '', filters: [], ...query }))),
];

test('sorting agrees with a stable sort, and leaves empty cells last', async () => {
  const cells = fc.array(fc.oneof(fc.integer({ min: -5, max: 5 }), fc.constant(NaN)), { maxLength: 70 });
  await fc.assert(
    fc.asyncProperty(cells, fc.boolean(), async (values, descending) => {
      const nodes = [...values.keys()];
      const filled = nodes
        .filter((node) => !Number.isNaN(values[node]))
        .sort((a, b) => (descending ? -1 : 1) * (values[a] - values[b]));
      const sorted = await listed(values.length, [numberColumn('x', values)], { sort: { column: 'x', descending } });
      expect(sorted).toEqual([...filled, ...nodes.filter((node) => Number.isNaN(values[node]))]);
    }),
  );
});

test('text sorts as people read it', async () => {
  const names = ['site 10', 'Zoë', '', 'site 9', 'Émile', 'anna'];
  const sorted = await listed(names.length, [textColumn('id', names)], { sort: { column: 'id', descending: false } });
  expect(sorted.map((node) => names[node])).toEqual(['anna', 'Émile', 'site 9', 'site 10', 'Zoë', '']);
});

test('a search lists the id that was typed first, and filters narrow it', async () => {
  const columns = [textColumn('id', ['112', '7', '12', '120']), numberColumn('share', [0.9, 0.9, 0.5, 0.1])];
  expect(await listed(4, columns, { search: '12' })).toEqual([2, 0, 3]);
  expect(
    await listed(4, columns, { search: '12', filters: [{ column: 'share', test: 'atLeast', value: 0.5 }] }),
  ).toEqual([2, 0]);
});

test('a search finds a name without its accents, strokes and ligatures', async () => {
  const names = ['Łódź', 'Tromsø', 'Gießen', 'İzmir', 'Đà Nẵng', 'L’Haÿ', 'Sheﬃeld'];
  for (const [node, search] of ['lodz', 'TROMSO', 'giessen', 'izmir', 'da nang', "l'hay", 'sheffield'].entries())
    expect(await listed(names.length, [textColumn('id', names)], { search })).toEqual([node]);
});
