import type { ImportRecord, SourceFile } from '../../project/data';
import type { MigrationStep } from './step';

/** Format 1 had a field of its own for a node table that was joined to an earlier version of the graph. */
export const mergeKeptNodes: MigrationStep = ({ data }) => {
  const source: (ImportRecord & { keptNodes?: SourceFile }) | undefined = data.source;
  if (!source?.keptNodes) return;
  source.nodes ??= source.keptNodes;
  delete source.keptNodes;
};
