import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collectNodeRows } from '../../../../core/formats/table/packed-column';
import { openTable } from '../../../../core/formats/table/table';
import { fileOf, read } from '../support';

const cells = fc.oneof(
  { weight: 6, arbitrary: fc.stringMatching(/^-?\d{1,3}(\.\d{1,6})?$/) },
  fc.double({ noNaN: true }).map(String),
  fc.constantFrom('', 'NA', '.5', '5.', '-0', '-0.0', '+1', '1.0e-05', '1e999', '1234567890123456789', '"1,5"', 'oak'),
);

/** The same cells beside so many other columns. */
const tableOf = (column, others) =>
  [
    ['id', 'cell', ...Array.from({ length: others }, (_, at) => `other${at}`)],
    ...column.map((cell, row) => [`n${row}`, cell, ...new Array(others).fill(row)]),
  ].join('\n');

test('a column of a wide table gives back its text, and is the attribute that it would be in a narrow one', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(cells, { minLength: 2, maxLength: 5 }), async (column) => {
      const table = collectNodeRows(await openTable(fileOf(tableOf(column, 20)), { headerRow: 1 }));
      expect(table.columns[1]).toEqual(column.map((cell) => cell.replaceAll('"', '')));
      const attributeBeside = async (others) =>
        (await read('source,target\nn1,n0\nn0,z\n', { nodes: tableOf(column, others), nodesHeaderRow: 1 })).attribute(
          'cell',
        );
      expect(await attributeBeside(20)).toEqual(await attributeBeside(1));
    }),
    { numRuns: 300 },
  );
});
