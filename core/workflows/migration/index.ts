import { produce } from 'immer';
import type { ChunkRef, StoreChunk } from '../../project/chunks';
import type { History } from '../../project/history';
import { rewriteHistory } from '../../project/rewrite-history';
import { markAdaptivePlans } from './adaptive-plans';
import { listAudits } from './audits';
import { moveColumnRoles } from './column-roles';
import { fingerprintRenewer } from './fingerprints';
import { mergeKeptNodes } from './kept-nodes';
import { misplacedAnswerMarker } from './misplaced-answers';
import { markRowNumbers } from './row-numbers';
import type { MigrationContext, MigrationStep } from './step';

/** Applied in this order. */
const steps: MigrationStep[] = [markRowNumbers, moveColumnRoles, mergeKeptNodes, markAdaptivePlans, listAudits];

/** A project of format 1 as format 2, with its undo and redo stacks. Results that were fresh stay so, and no others. */
export function migrate(history: History, read: MigrationContext['read'], store: StoreChunk): History {
  const stored = new Map<string, ChunkRef>();
  const own = [...steps, misplacedAnswerMarker()];
  const context: Omit<MigrationContext, 'saved'> = {
    read,
    store<Value>(key: string, make: () => Value) {
      if (!stored.has(key)) stored.set(key, store(make()));
      return stored.get(key) as ChunkRef<Value>;
    },
  };
  const renewFingerprints = fingerprintRenewer();
  return rewriteHistory(history, (saved) =>
    renewFingerprints(
      saved,
      produce(saved, (draft) => own.forEach((step) => step(draft as typeof saved, { ...context, saved }))),
    ),
  );
}
