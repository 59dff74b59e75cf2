import type { ChunkRef, Network } from '../../core/contract';
import { TEXT_PAGE } from '../../core/contract/view';
import { service } from './client';
import { forEachIndex, inSlices } from './slices';

export interface LoadedNetwork {
  /** The id of the network's chunk. */
  chunk: string;
  network: Network;
  nodes: ReadonlyMap<string, number>;
}

/** Fetches the network in pieces, none of which holds up the window. */
export async function loadNetwork({ $chunk }: ChunkRef<Network>): Promise<LoadedNetwork> {
  const outline = await service.view.outline({ network: { $chunk } });
  const size = outline.graph.offsets.length - 1;
  const texts = async (attribute?: number): Promise<string[]> => {
    const values: string[] = [];
    while (values.length < size) {
      const page = await service.view.texts({ network: { $chunk }, attribute, from: values.length });
      for (const text of page) values.push(text);
      if (page.length < TEXT_PAGE) break;
    }
    return values;
  };
  const [ids, attributes] = await Promise.all([
    texts(),
    Promise.all(
      outline.attributes.map(async (column, at) =>
        column.kind === 'text' ? { ...column, values: await texts(at) } : column,
      ),
    ),
  ]);
  const nodes = new Map<string, number>();
  await inSlices(forEachIndex(size, (node) => nodes.set(ids[node], node)));
  return { chunk: $chunk, network: { ...outline, ids, attributes }, nodes };
}
