import * as z from 'zod';
import { call, filePath, type Calls } from './call';

/** How a graph file is read. Every command that takes a GRAPH has these as flags. */
export const importOptions = z.object({
  nodes: filePath({ title: 'Node table', description: 'A table of nodes to join to the graph.' }).optional(),
});

export const dataCalls = {
  /** Reads a graph file into a new project. */
  import: call(importOptions.extend({ file: z.string() }), 'Importing').returns<{ warnings: string[] }>(),
} satisfies Calls;
