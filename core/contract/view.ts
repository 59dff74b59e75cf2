import * as z from 'zod';
import type { Network } from '../graph/network';
import type { LongArray } from '../graph/network-arrays';
import type { NodeTies } from '../graph/node-ties';
import { call, nothing, outputFile, type Calls } from './call';

export type { NodeTies, Tie } from '../graph/node-ties';
export { EARTH_RADIUS_KM } from '../graph/nearest-neighbours';

export { IdIndex } from '../graph/id-index';
export { arraysOf, mapArrays, type LongArray } from '../graph/network-arrays';

const network = z.object({ $chunk: z.string() });
const cell = z.union([z.string(), z.number(), z.nan(), z.literal([Infinity, -Infinity]), z.boolean(), z.null()]);

export const viewCalls = {
  /** The network with its arrays left empty, and their lengths. Sent whole, a large one would hold up the window. */
  outline: call(z.object({ network })).returns<{ empty: Network; lengths: number[]; hasTies: boolean }>(),
  /** The next part of one of those arrays. */
  page: call(z.object({ network, array: z.int().min(0), from: z.int().min(0) })).returns<LongArray>(),
  /** One node's ties, with their direction, sign and date. */
  ties: call(z.object({ network, node: z.int().min(0) })).returns<NodeTies>(),
  /** x₀, y₀, x₁, y₁, … within the unit square, for the present network. Made once, then kept in the project. */
  layout: call(nothing, 'Drawing the graph').returns<Float32Array>(),
  /** The same in parts, with its whole length. */
  layoutPage: call(z.object({ from: z.int().min(0) }), 'Drawing the graph').returns<{
    page: Float32Array;
    length: number;
  }>(),
  exportTable: call(
    z.object({ path: outputFile, header: z.array(z.string()), rows: z.array(z.array(cell)) }),
  ).returns(),
  /** These rows of the node table, with the columns that a step adds. With `names`, the values are indices into them. */
  exportNodes: call(
    z.object({
      path: outputFile,
      nodes: z.instanceof(Int32Array),
      columns: z.array(
        z.object({ title: z.string(), values: z.instanceof(Float64Array), names: z.array(z.string()).optional() }),
      ),
    }),
    'Exporting',
  ).returns(),
} satisfies Calls;
