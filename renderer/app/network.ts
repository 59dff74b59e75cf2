import { SondeError, type CallOptions, type ChunkRef, type Network } from '../../core/contract';
import { arraysOf, IdIndex, mapArrays, type LongArray } from '../../core/contract/view';
import { service } from './client';
import { forEachIndex, inSlices } from './slices';

export interface LoadedNetwork {
  network: Network;
  nodes: IdIndex;
  /** The edges have signs or dates. */
  hasTies: boolean;
}

/** Fetches the network in pieces, none of which holds up the window. */
export async function loadNetwork({ $chunk }: ChunkRef<Network>): Promise<LoadedNetwork> {
  const { empty, lengths, hasTies } = await service.view.outline({ network: { $chunk } });
  const arrays = await Promise.all(
    arraysOf(empty).map((kind, array) =>
      fetchArray(kind, lengths[array], (from) => service.view.page({ network: { $chunk }, array, from })),
    ),
  );
  const network = mapArrays(empty, () => arrays.shift()!);
  const nodes = new IdIndex();
  await inSlices(forEachIndex(network.ids.length, (node) => nodes.add(network.ids[node], node)));
  return { network, nodes, hasTies };
}

async function fetchArray(
  kind: LongArray,
  length: number,
  pageFrom: (from: number) => Promise<LongArray>,
): Promise<LongArray> {
  const texts: string[] = [];
  const numbers =
    kind instanceof Int32Array
      ? new Int32Array(length)
      : kind instanceof Float64Array
        ? new Float64Array(length)
        : undefined;
  for (let from = 0; from < length;) {
    const page = await pageFrom(from);
    if (numbers) numbers.set(page as ArrayLike<number>, from);
    else for (const text of page as string[]) texts.push(text);
    from += page.length;
  }
  return numbers ?? texts;
}

export async function loadLayout(options: CallOptions): Promise<Float32Array> {
  let positions: Float32Array | undefined;
  for (let from = 0; !positions || from < positions.length;) {
    const { page, length } = await service.view.layoutPage({ from }, options);
    // The graph has changed meanwhile, and its own layout is being fetched.
    if (positions && length !== positions.length) throw new SondeError('cancelled', 'Cancelled.');
    positions ??= new Float32Array(length);
    positions.set(page, from);
    from += page.length;
  }
  return positions;
}
