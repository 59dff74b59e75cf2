import { formatCount } from '../../numbers';
import { Lines, Refusal, type Notices } from '../problems';
import { quote, type BadRow, type Notice, type Row, type WayOut } from '../report';

/** So many are shown whole, each with its fault. The others are listed by their lines. */
const SHOWN_ROWS = 20;
const LISTED_LINES = 500;

const SKIP: WayOut = { label: 'skip the bad rows', options: { skipBadRows: true } };

/** The rows of a table that cannot be read. They are gathered first, so that the analyst can deal with them at once. */
export class BadRows {
  readonly shown: BadRow[] = [];
  readonly lines = new Set<number>();
  /** What was said of those that were skipped. */
  readonly skipped: Notice[] = [];
  /** Good and bad ones. Where most are bad, the fault is not with the rows. */
  rowCount = 0;
  private readonly waysOut = new Map<string, WayOut>();
  private settled = 0;

  constructor(
    private readonly notices: Notices,
    private readonly header: readonly string[],
    private readonly skip = false,
  ) {}

  /** @param waysOut other than to correct the row or skip it */
  add({ line, cells }: Row, fault: string, waysOut: readonly WayOut[] = []): void {
    if (this.lines.has(line)) return;
    if (this.lines.add(line).size <= SHOWN_ROWS) this.shown.push({ line, cells, fault });
    for (const way of waysOut) this.waysOut.set(way.label, way);
  }

  /** Refuses the file or, if the analyst chose to skip, reports the rows that were added since the last call. */
  settle(): void {
    const { notices, shown, lines } = this;
    const waysOut = [...this.waysOut.values()];
    if (2 * lines.size <= this.rowCount) waysOut.unshift(SKIP);
    if (lines.size > 0 && !this.skip) {
      const { line, fault } = shown[0];
      const bad = { file: notices.file, header: this.header, rows: shown };
      throw new Refusal(notices.file, fault, { line, all: Lines.of(lines), waysOut, bad });
    }
    const said = notices.list.length;
    for (const { line, cells, fault } of shown.slice(this.settled))
      notices.warn(`Skipped the row ${quote(cells.join(', '))}. ${fault}`, Lines.of([line]));
    const others = [...lines].slice(Math.max(this.settled, SHOWN_ROWS));
    notices.warn(`Skipped ${formatCount(others.length, 'further bad row')}.`, Lines.of(others, LISTED_LINES));
    this.skipped.push(...notices.list.slice(said));
    this.settled = lines.size;
  }
}
