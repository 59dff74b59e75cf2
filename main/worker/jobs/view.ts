import { firstLayout, revisedLayout, type Layout } from '../../../core/graph/layout/revision';
import type { Cell } from '../../../core/formats/writers/table';
import { writeTable } from '../../../core/formats/writers/write-table';
import type { JobContext } from '../context';

/** It is sent only what it reads, since copying a million ids to a thread takes a third as long as the layout. */
export function layout(shape: Parameters<typeof firstLayout>[0], { monitor }: JobContext): Omit<Layout, 'ids'> {
  return firstLayout(shape, monitor);
}

export function revise({ earlier }: { earlier: Layout }, { network, monitor }: JobContext): Omit<Layout, 'ids'> {
  const { positions, edgeLength } = revisedLayout(network, earlier, monitor);
  return { positions, edgeLength };
}

interface NodeTableInput {
  path: string;
  nodes: Int32Array;
  columns: { title: string; values: Float64Array; names?: string[] }[];
}

/** The id, the added columns under titles that no attribute has, then the attributes. */
export function nodeTable(
  { path, nodes, columns }: NodeTableInput,
  { network, monitor }: JobContext,
): Promise<Uint8Array> {
  const { ids, attributes } = network;
  const names = attributes.map(({ name }) => name);
  const titles = columns
    .map(({ title }) => title.toLowerCase())
    .map((title) => (names.includes(title) ? `sonde ${title}` : title));
  function* rows(): Generator<Cell[]> {
    for (const node of nodes) {
      monitor.checkpoint();
      yield [
        ids[node],
        ...columns.map(({ values, names }) => (names ? names[values[node]] : values[node])),
        ...attributes.map(({ values }) => values[node]),
      ];
    }
  }
  return writeTable(path, { header: ['id', ...titles, ...names], rows: rows(), network });
}
