import * as z from 'zod';
import type { Network } from '../graph/network';
import { call, nothing, outputFile, type Calls } from './call';

/** How many texts one call returns. The window decodes them in one go, so this keeps it responsive. */
export const TEXT_PAGE = 50_000;

const network = z.object({ $chunk: z.string() });
const cell = z.union([z.string(), z.number(), z.nan(), z.literal([Infinity, -Infinity]), z.boolean(), z.null()]);

export const viewCalls = {
  /** The network with its ids and text columns left empty, and without its arcs. */
  outline: call(z.object({ network })).returns<Network>(),
  /** A page of a text column, given by its index, or of the ids. */
  texts: call(z.object({ network, attribute: z.int().min(0).optional(), from: z.int().min(0) })).returns<string[]>(),
  /** x₀, y₀, x₁, y₁, … within the unit square, for the present network. Made once, then kept in the project. */
  layout: call(nothing, 'Drawing the graph').returns<Float32Array>(),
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
