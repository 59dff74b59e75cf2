import { parseNumber } from '../../number-text';
import { looksNumeric } from '../numbers';
import { Lines, type Notices } from '../problems';
import type { Row } from '../report';
import { commentTest, startsAsComment, type Grid, type RowVisitor } from './grid';
import type { HeaderHints, Heading } from './header';

const TOTAL = /^(?:(?:grand |sub-?)?totals?|sum|summe|gesamt|somme|totale|totaal|итого|всего|合计|合計|总计):?$/i;
const NOTE =
  /^(?:(?:sources?|notes?|quelle|hinweis):|(?:generated|exported|printed|created)\b[: ]|[*†©]+ ?\S+ |\(\d+ rows?\b)/i;

/** Passes on the rows that are data, and keeps back comments, repeated headers, totals and notes under the table. */
export class BodyFilter {
  private readonly repeatedHeaders = new Lines();
  private readonly totals = new Lines();
  private readonly doubtfulComments = new Lines();
  /** Rows that are a footer unless more data follow. */
  private held: { line: number; cells: string[] }[] = [];
  private previousLine = 0;
  private readonly names: readonly string[];
  private readonly commentsAnywhere: boolean;
  private readonly startsComment: (cell: string) => boolean;

  constructor(
    private readonly grid: Grid,
    private readonly heading: Heading,
    private readonly hints: HeaderHints,
    private readonly width: number,
    private readonly visit: RowVisitor,
  ) {
    const { separator } = grid.origin;
    const plainHeader = heading.header?.line === heading.firstLine - 1 && !startsAsComment(heading.header.cells[0]);
    this.names = heading.header?.cells ?? [];
    this.startsComment = commentTest(grid.head);
    this.commentsAnywhere = separator === 'space' || (separator === 'tab' && !plainHeader);
  }

  add(cells: string[], line: number): void {
    if (line < this.heading.firstLine) return void (this.heading.header || this.isComment(cells, line));
    const afterGap = line > this.previousLine + 1 && this.previousLine > 0;
    this.previousLine = line;
    const first = cells[0].charCodeAt(0);
    // Most rows are full and start with a digit, which rules out everything below.
    if (!(first >= 48 && first <= 57 && cells.length > 1)) {
      if (this.isComment(cells, line) || isRule(cells)) return;
      if (this.repeatsHeader(cells)) return this.repeatedHeaders.add(line);
      if (this.isTotal(cells) && cells.length > 2 && cells.includes('')) return this.totals.add(line);
      if (this.isTotal(cells) || this.isNote(cells, afterGap)) return void this.held.push({ line, cells });
    }
    if (this.held.length > 0) for (const row of this.held.splice(0)) this.visit(row.cells, row.line);
    this.visit(cells, line);
  }

  /** Settles the rows that were held back, and reports all that was skipped. */
  finish(notices: Notices): void {
    const [notes, doubtfulTotals] = [new Lines(), new Lines()];
    for (const [at, row] of this.held.entries()) {
      if (!this.isTotal(row.cells)) notes.add(row.line);
      else if (at > 2 || this.addsUp(row)) this.totals.add(row.line);
      else {
        doubtfulTotals.add(row.line);
        this.visit(row.cells, row.line);
      }
    }
    notices.warn('Read as data, since its numbers are not the sums of their columns.', doubtfulTotals);
    notices.note('Repeats of the header were skipped.', this.repeatedHeaders);
    notices.warn('Rows of totals were skipped.', this.totals);
    notices.warn('Notes under the table were skipped.', notes);
    notices.warn(
      'Lines that start with # or % were skipped as comments. In a CSV file they are data.',
      this.doubtfulComments,
    );
  }

  private isComment(cells: readonly string[], line: number): boolean {
    if (!this.startsComment(cells[0])) return false;
    if (!this.commentsAnywhere)
      return this.grid.origin.separator === 'tab' && cells.length === 1 && /^. /.test(cells[0]);
    if (cells.length === this.width && /^.[^\s#%]/.test(cells[0])) this.doubtfulComments.add(line);
    return true;
  }

  private repeatsHeader(cells: readonly string[]): boolean {
    const { names } = this;
    if (cells.length !== names.length || cells[0].length !== names[0].length) return false;
    return cells.every((cell, column) => cell.toLowerCase() === names[column].toLowerCase());
  }

  private isTotal(cells: readonly string[]): boolean {
    const at = cells[0] === '' ? cells.findIndex(Boolean) : 0;
    if (!TOTAL.test(cells[at]) || this.hints.isId?.(cells[at]) || this.width < 2) return false;
    return cells.slice(at + 1).every((cell) => cell === '' || looksNumeric(cell) || cell.startsWith('='));
  }

  /** Whether a number in the row is the sum or the count of those above it. "Total" is also a company. */
  private addsUp({ cells, line }: Row): boolean {
    if (!cells.some(looksNumeric)) return true;
    const mark = this.grid.numbers.chosen ?? (this.grid.numbers.semicolons ? 'comma' : 'point');
    const valueOf = (cell = ''): number =>
      parseNumber(cell, mark) || parseNumber(cell, mark === 'point' ? 'comma' : 'point') || 0;
    const sums = cells.map(() => 0);
    let count = 0;
    this.grid.scan((above, at) => {
      if (at < this.heading.firstLine || at >= line || this.isTotal(above)) return;
      count++;
      sums.forEach((_, column) => (sums[column] += valueOf(above[column])));
    });
    const near = (value: number, sum: number): boolean =>
      value === count || Math.abs(value - sum) < 0.01 * Math.abs(sum);
    return count > 1 && cells.some((cell, column) => near(valueOf(cell), sums[column]));
  }

  private isNote(cells: readonly string[], afterGap: boolean): boolean {
    const setApart = afterGap || this.held.length > 0;
    if ((cells.length > 1 && !setApart) || this.width < 2 || this.hints.isId?.(cells[0])) return false;
    const wordCount = cells[0].split(' ').length;
    if (cells.length > 1) return NOTE.test(`${cells[0]} `) || (wordCount > 4 && cells.length !== this.width);
    return NOTE.test(cells[0]) || wordCount > 5 || (wordCount > 1 && setApart);
  }
}

/** The line of dashes under the header of a Markdown or SQL table. */
function isRule(cells: readonly string[]): boolean {
  return cells[cells.length - 1].includes('--') && cells.every((cell) => /^[-+:= ]*$/.test(cell));
}
