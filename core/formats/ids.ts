import { IdIndex } from '../graph/id-index';
import { idTable, type Network } from '../graph/network';
import { unguardFormula } from './formula-guard';
import type { WayOut } from './report';
import { spellingKey } from './same-name';

/** What a spreadsheet or pandas keeps of an id that it takes for a whole number: 007 and 7.0 both become 7. */
function asWholeNumber(id: string): string | undefined {
  return /^\+?0*(\d{1,15})(?:[.,]0+)?$/.exec(id)?.[1];
}

/** Finds the node that a cell of another file names, undoing what a trip through a spreadsheet does to ids. */
export class IdMatcher {
  private byNumber?: Map<string, number | undefined>;

  constructor(private readonly network: Pick<Network, 'ids'>) {}

  readonly has = (cell: string): boolean => this.find(cell) !== undefined;

  find(cell: string): number | undefined {
    const exact = idTable(this.network);
    return exact.get(cell) ?? exact.get(unguardFormula(cell)) ?? this.findAsNumber(cell);
  }

  hasAsNumber(cell: string): boolean {
    return this.findAsNumber(cell) !== undefined;
  }

  /** Only where a single node could be meant. */
  private findAsNumber(cell: string): number | undefined {
    const wanted = asWholeNumber(cell);
    if (wanted === undefined) return undefined;
    if (!this.byNumber) {
      const table = (this.byNumber = new Map());
      this.network.ids.forEach((id, node) => {
        const number = asWholeNumber(id);
        if (number !== undefined) table.set(number, table.has(number) ? undefined : node);
      });
    }
    const node = this.byNumber.get(wanted);
    // Spreadsheets drop leading zeros but never add them, so 007 does not name the node 7.
    return node !== undefined && !/^0\d/.test(cell) ? node : undefined;
  }
}

export const MERGE_IDS: WayOut = { label: 'read such ids as one node', options: { idSpellings: 'merge' } };

/** The pairs of ids that differ only in case, letter width or a final full stop. */
export function spellingPairs(ids: readonly string[]): [first: string, other: string][] {
  const index = new IdIndex();
  const pairs: [string, string][] = [];
  ids.forEach((id, at) => {
    const key = spellingKey(id);
    const first = index.get(key);
    if (first === undefined) index.add(key, at);
    else if (ids[first] !== id) pairs.push([ids[first], id]);
  });
  return pairs;
}
