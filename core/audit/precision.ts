import { Z_95 } from './interval';

/** How the margin of a mean or a share, which is half its interval, falls as an audit grows: scale · √(N / n − 1). */
export interface Precision {
  readonly scale: number;
  /** How many nodes have been audited, and how many more could be. */
  readonly audited: number;
  readonly open: number;
}

/** What the extreme ball of `urnBounds` adds to a plain sample's margin at the usual sizes. */
const ALLOWANCE = 1.15;

/** From the margin that the audits so far have reached. */
export function precisionReached(margin: number, audited: number, open: number): Precision {
  return { scale: open > 0 ? margin * Math.sqrt(audited / open) : 0, audited, open };
}

/** Before any audit, from the standard deviation between open nodes. It counts on no help from the model. */
export function precisionExpected(deviation: number, open: number, nodes: number): Precision {
  return { scale: (ALLOWANCE * Z_95 * deviation * Math.sqrt(open)) / nodes, audited: 0, open };
}

export function marginAfter({ scale, audited, open }: Precision, further: number): number {
  const drawn = Math.min(further, open);
  return drawn === open ? 0 : scale * Math.sqrt((open - drawn) / (audited + drawn));
}

/** How many further nodes bring the margin down to this. */
export function sizeFor({ scale, audited, open }: Precision, margin: number): number {
  return Math.max(0, Math.ceil((audited + open) / (1 + (margin / scale) ** 2) - audited - 1e-9));
}
