import type { Draft } from '../draft';

/** Liking and disliking may be two relations of one file, and then their sum means little. */
export function warnOfRelations({ notices }: Draft, count: number): void {
  if (count > 1) notices.warn(`The file has ${count} relations between its nodes, and all were read as one network.`);
}
