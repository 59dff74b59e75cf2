import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { read, refusalOf } from './support';

const START = 1_300_000_000;

test('signed and dated edges keep their rows, and give each node the sums of a plain tally', async () => {
  const rows = fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.integer({ min: -10, max: 10 }), fc.nat(900)), {
    maxLength: 30,
  });
  const headers = fc.constantFrom('source,target,rating,time\n', 'Source,Target,Weight,Timestamp\n', '');
  await fc.assert(
    fc.asyncProperty(rows, headers, async (drawn, header) => {
      const ties = [[6, 7, -1, 0], ...drawn].filter(([from, to]) => from !== to);
      const text = ties.map(([from, to, sign, day]) => `${from},${to},${sign},${START + 86_400 * day}\n`).join('');
      const { ids, attribute, graph, network } = await read(header + text);
      const kept = network.ties!;
      expect(
        ties.map((_, at) => [
          +ids[kept.sources[at]],
          +ids[kept.targets[at]],
          kept.signs![at],
          (kept.times![at] / 1000 - START) / 86_400,
        ]),
      ).toEqual(ties);
      expect(new Set(graph.values)).toEqual(new Set([1]));
      const sum = (end, sign) =>
        ids.map((id) => ties.reduce((total, tie) => total + (tie[end] === +id ? Math.max(0, sign * tie[2]) : 0), 0));
      const ages = (id) =>
        ties
          .filter(([from, to]) => from === +id || to === +id)
          .map((tie) => Math.max(...ties.map((other) => other[3])) - tie[3]);
      expect(
        ['positive sum given', 'negative sum given', 'positive sum received', 'negative sum received'].map(attribute),
      ).toEqual([sum(0, 1), sum(0, -1), sum(1, 1), sum(1, -1)]);
      expect(['days since first', 'days since last'].map(attribute)).toEqual(
        [Math.max, Math.min].map((pick) => ids.map((id) => pick(...ages(id)))),
      );
    }),
  );
});

test('negative weights without dates are asked about, and the first way out keeps their signs', async () => {
  const text = 'from,to,weight\na,b,0.8\nb,c,-0.5\n';
  const { edges, attribute } = await read(text, (await refusalOf(read(text))).waysOut[0].options);
  expect([edges, attribute('negative sum received')]).toEqual(['a-b:1 b-c:1', [0, 0, 0.5]]);
});

test('a rating that is no number costs only its own sign', async () => {
  const { attribute, notices } = await read('from,to,rating\na,b,-2\nb,c,good\nc,a,3\nc,b,1\n');
  expect([attribute('negative sum received'), notices]).toEqual([
    [0, 2, 0],
    expect.stringContaining('line 3: 1 tie has no number'),
  ]);
});

test('dated edges keep their weights', async () => {
  const { edges, attribute } = await read('from,to,weight,date\na,b,3,1 Jan 2001\nb,c,2,11 Jan 2001\n');
  expect([edges, attribute('days since last'), attribute('ties given')]).toEqual([
    'a-b:3 b-c:2',
    [10, 0, 0],
    [1, 1, 0],
  ]);
});

describe('a distance is no strength', () => {
  const weightsOf = ({ edges }) => edges.split(' ').map((edge) => Number(edge.split(':')[1]));

  test.each(['distance_km', 'Length (m)', 'travel time', 'cost', 'p_value', 'pval', 'padj', 'durationMinutes'])(
    '%s',
    async (name) => {
      const text = `from,to,${name}\na,b,1\nb,c,500\nc,d,2\n`;
      const suggested = (await read(text)).report.notices[0].waysOut![0].options;
      for (const options of [suggested, { weightColumn: name }])
        expect(weightsOf(await read(text, options))).toEqual(
          [2 / 3, 1 / 251, 1 / 2].map((weight) => expect.closeTo(weight, 8)),
        );
      expect(weightsOf(await read(text, { weightColumn: name, weights: 'strength' }))).toEqual([1, 500, 2]);
    },
  );

  const marks = [0, 1, 3, 7, 12, 20, 31, 45];
  const matrix = [
    ['', ...marks.map((at) => `p${at}`)],
    ...marks.map((at) => [`p${at}`, ...marks.map((to) => Math.abs(at - to))]),
  ].join('\n');

  test('a matrix that may hold distances is asked about, and one that is named so is read so', async () => {
    const { waysOut } = await refusalOf(read(matrix));
    const { edges } = await read(matrix, { ...waysOut[0].options, neighbours: 1 });
    expect(edges.replace(/:\S+/g, '')).toBe('p0-p1 p1-p3 p12-p20 p12-p7 p20-p31 p3-p7 p31-p45');
    expect((await read(matrix, { name: 'travel-times.csv', neighbours: 1 })).edges).toBe(edges);
  });

  test('a remote site is not cut off', async () => {
    const rows = Array.from({ length: 50 }, (_, at) => `s${at},${at % 7},${Math.floor(at / 7)}`);
    for (const weights of [undefined, 'gaussian'])
      expect(
        Math.min(...weightsOf(await read(`id,x,y\n${rows.join('\n')}\nfar,60,60`, { weights }))),
      ).toBeGreaterThanOrEqual(0.01);
  });
});
