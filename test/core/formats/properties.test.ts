import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { strFromU8, strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { SondeError } from '../../../core/errors';
import { cleanText } from '../../../core/formats/bytes';
import { writeCsv } from '../../../core/formats/csv-writer';
import { writeGraphml } from '../../../core/formats/graphml-writer';
import { NumberCollector } from '../../../core/formats/numbers';
import { IdIndex } from '../../../core/graph/id-index';
import { readLabels } from '../../../core/formats/labels';
import { readNodeMatrix } from '../../../core/formats/node-matrix';
import { readTable } from '../../../core/formats/table/table';
import { samples } from './samples';
import { edgeTexts, fileOf, read, workbook } from './support';

const pieces = fc.constantFrom(
  ...'=+-@\'",;|\t\n #%<>&0179.aé上🚉',
  'NA',
  'Total',
  '__proto__',
  'source',
  'id',
  '&amp;',
  ']]>',
  '---',
  'sep=',
  '```',
);
const texts = fc
  .array(pieces, { minLength: 1, maxLength: 5 })
  .map((parts) => cleanText(parts.join('')))
  .filter(Boolean);
const idLists = fc.uniqueArray(texts, { minLength: 2, maxLength: 8 });
const weights = fc.double({ min: 1e-12, max: 1e12, noNaN: true });

test('a CSV file that Sonde writes gives back its ids and numbers', async () => {
  await fc.assert(
    fc.asyncProperty(idLists, fc.double({ min: -1e29, max: 1e29, noNaN: true }), async (ids, value) => {
      const bytes = writeCsv(
        ['id', 'label'],
        ids.map((id) => [id, value]),
      );
      expect((await readTable(fileOf(bytes))).columns).toEqual([ids, ids.map(() => String(value))]);
      const { labels } = await readLabels(fileOf(bytes), { ids }, { numeric: true });
      expect(labels.map(({ node, label }) => [node, Number(label)])).toEqual(ids.map((_, node) => [node, value + 0]));
    }),
    { numRuns: 500 },
  );
});

test('formulas are guarded and negative numbers are not, while a foreign apostrophe is kept', async () => {
  const lines = strFromU8(
    writeCsv(
      ['id', 'value'],
      [
        ['=1+2', -1.5],
        ['-7', NaN],
        ['a;=b', null],
      ],
    ),
  ).split('\r\n');
  expect(lines.slice(1)).toEqual([`"'=1+2",-1.5`, '-7,', '"a;=b",', '']);
  for (const text of [
    "source,target\n'=a,b\n",
    "\ufeffsource,target\r\n'=a,b\r\n",
    `\ufeff"source","target"\r\n"'=a","b"\r\n`,
  ]) {
    expect((await read(text)).ids).toEqual(["'=a", 'b']);
  }
});

test('edges as CSV, and then the network as GraphML, read back unchanged', async () => {
  const arcs = fc.array(fc.tuple(fc.nat(), fc.nat(), weights), { minLength: 1, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(idLists, arcs, fc.constantFrom('auto', 'sum'), texts, async (ids, arcs, merge, note) => {
      const rows = arcs.map(([from, to, weight]) => [ids[from % ids.length], ids[to % ids.length], weight]);
      const first = await read(writeCsv(['source', 'target', 'weight'], rows), { merge });
      expect(first.ids).toEqual([...new Set(rows.flatMap((row) => row.slice(0, 2)))]);
      const results = [
        {
          name: 'estimate',
          kind: 'number' as const,
          values: Float64Array.from(first.ids, (_, node) => (node === 1 ? NaN : node / 3)),
        },
        { name: `a ${note}`, kind: 'text' as const, values: first.ids.map(() => `x${note}`) },
      ];
      const second = await read(writeGraphml(first.network, results));
      expect([second.ids, second.graph, second.attributes]).toEqual([first.ids, first.graph, results]);
      if (merge === 'auto' && first.edges) expect(second.arcs).toEqual(first.arcs);
    }),
    { numRuns: 400 },
  );
});

const originals = [
  ...Object.values(samples).map((text) => strToU8(text)),
  ...[
    ',a,b\na,0,1\nb,1,0\n',
    'id;lat;lon\na;1,5;2\nb;2,5;3\nc;1;1\n',
    "a b {'weight': 2}\n# c\nb c {}\n",
    '*Vertices 2\n*Matrix\n0 1\n1 0\n',
    'id,label\nAnn,1\nBob,2\n',
  ].map((text) => strToU8(text)),
  workbook({
    Ties: [
      ['from', 'to'],
      ['a', 1],
    ],
  }),
  gzipSync(samples['graph.csv']),
];
const junk = fc.oneof(
  fc.uint8Array({ maxLength: 3 }),
  fc.constantFrom(...'"\n,;[]{}<>*-0 \t', '1e999', 'null', '99999').map((text) => strToU8(text)),
);
const damage = fc.array(fc.record({ at: fc.nat(), cut: fc.oneof(fc.nat(3), fc.nat(60)), junk }), {
  minLength: 1,
  maxLength: 4,
});

test.each(originals.map((bytes, at) => [at, bytes] as const))(
  'damaged file %i gives a sound result or a typed error',
  async (_, original) => {
    const network = { ids: ['Ann', 'Bob', 'a', 'b'] };
    const typedOnly = (error) => expect(error).toBeInstanceOf(SondeError);
    await fc.assert(
      fc.asyncProperty(damage, async (edits) => {
        const bytes = Array.from(original);
        for (const { at, cut, junk } of edits) bytes.splice(at % (bytes.length + 1), cut, ...junk);
        const file = fileOf(Uint8Array.from(bytes));
        await read(file.bytes).then((result) => {
          expect(new Set(result.ids).size).toBe(result.graph.offsets.length - 1);
          expect(result.graph.values.every((weight) => weight > 0 && weight < Infinity)).toBe(true);
          expect(edgeTexts(result).join()).not.toContain('undefined');
        }, typedOnly);
        await read('Ann,Bob\n', { nodes: file.bytes }).catch(typedOnly);
        await readLabels(file, network).catch(typedOnly);
        await readNodeMatrix(file, network, { square: edits.length > 2 }).catch(typedOnly);
      }),
      { numRuns: 60 },
    );
  },
);

test('a column reads plain numbers to the last bit, and nothing else of their characters', () => {
  const numerals = fc.string({ unit: fc.constantFrom(...'0123456789.-'), minLength: 1, maxLength: 18 });
  fc.assert(
    fc.property(fc.oneof(numerals, fc.stringMatching(/^-?\d{0,8}\.\d{0,9}$/)), (text) => {
      fc.pre(text.split('.').length < 3);
      const column = new NumberCollector({ typed: true });
      column.set(0, text, 1);
      expect(column.finish('file', 1)[0]).toBe(Number(text));
    }),
    { numRuns: 2000 },
  );
});

test('the index of ids agrees with a Map', () => {
  const ids = fc.array(
    fc.oneof(
      texts,
      fc.nat(300).map(String),
      fc.nat().map((number) => `n${number}`),
    ),
    { maxLength: 600, size: 'max' },
  );
  fc.assert(
    fc.property(ids, (ids) => {
      const [index, oracle] = [new IdIndex(), new Map()];
      for (const id of [...ids, ...ids]) {
        if (index.get(id) !== oracle.get(id)) return false;
        if (oracle.has(id)) continue;
        oracle.set(id, 1000 * oracle.size);
        index.add(id, oracle.get(id));
      }
    }),
    { numRuns: 30 },
  );
});
