import type { ChunkRef } from '../../project/chunks';
import type { ProjectDocument } from '../../project/document';

export interface MigrationContext {
  /** The state as format 1 had it. States come oldest first. */
  saved: ProjectDocument;
  read<Value>(ref: ChunkRef<Value>): Value;
  /** A chunk made from older ones. It is made once for each key, however many states of the document hold it. */
  store<Value>(key: string, make: () => Value): ChunkRef<Value>;
}

/**
 * Brings one part of a format 1 document up to date. It is given a draft of each state that undo and redo can reach,
 * so it must be quick and always do the same. Fingerprints are renewed afterwards.
 */
export type MigrationStep = (draft: ProjectDocument, context: MigrationContext) => void;
