import { revisedLayout, type Layout } from '../../../core/graph/layout/revision';
import type { CsvCell } from '../../../core/formats/csv-writer';
import type { JobContext } from '../context';

export function layout({ earlier }: { earlier?: Layout }, { network, monitor }: JobContext): Omit<Layout, 'ids'> {
  const { positions, edgeLength } = revisedLayout(network, earlier, monitor);
  return { positions, edgeLength };
}

interface NodeTableInput {
  nodes: Int32Array;
  columns: { title: string; values: Float64Array; names?: string[] }[];
}

/** The id, the added columns under titles that no attribute has, then the attributes. */
export async function nodeTable(
  { nodes, columns }: NodeTableInput,
  { network, monitor }: JobContext,
): Promise<Uint8Array> {
  const { writeCsv } = await import('../../../core/formats/csv-writer');
  const { ids, attributes } = network;
  const names = attributes.map(({ name }) => name);
  const titles = columns
    .map(({ title }) => title.toLowerCase())
    .map((title) => (names.includes(title) ? `sonde ${title}` : title));
  function* rows(): Generator<CsvCell[]> {
    for (const node of nodes) {
      monitor.checkpoint();
      yield [
        ids[node],
        ...columns.map(({ values, names }) => (names ? names[values[node]] : values[node])),
        ...attributes.map(({ values }) => values[node]),
      ];
    }
  }
  return writeCsv(['id', ...titles, ...names], rows());
}
