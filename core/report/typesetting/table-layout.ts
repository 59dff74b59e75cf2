import type { Table, Text } from '../blocks';

/** In ems of the table's type, on the narrower paper. */
const PAGE_WIDTH = 55;
const CELL_PADDING = 1.5;
const NARROWEST_TEXT = 8;
const FEWEST_ROWS_FOLDED = 13;
const MOST_ROWS_FOLDED = 500;
const FULL_WIDTH_SCRIPT = /[\u1100-\u11FF\u2E80-\uD7FF\uFF00-\uFF60]/gu;

export interface TableLayout {
  /** Each column's share of the width. */
  readonly widths: number[];
  /** The rows stand in two halves, side by side. */
  readonly folded: boolean;
}

/**
 * Sizes columns by their content. Typst could do that too, but it would lay every cell out twice. Numbers never wrap;
 * where the page is too narrow, the widest columns of text give way.
 */
export function layOutTable({ columns, rows, foldable }: Table): TableLayout {
  const natural = columns.map(({ title }, column) => {
    const cells = rows.reduce((widest, row) => Math.max(widest, widthOf(row[column])), 0);
    const heading =
      title.length <= 12 ? widthOf(title) : Math.max(0.6 * widthOf(title), ...title.split(/\s/).map(widthOf));
    return Math.max(cells, heading) + CELL_PADDING;
  });
  const capped = (cap: number): number[] =>
    natural.map((width, column) => (columns[column].numeric ? width : Math.min(width, cap)));
  const total = (widths: readonly number[]): number => widths.reduce((sum, width) => sum + width, 0);
  let cap = PAGE_WIDTH;
  while (cap > NARROWEST_TEXT && total(capped(cap)) > PAGE_WIDTH) cap -= 0.5;
  const fitsHalf = total(natural) <= PAGE_WIDTH / 2;
  const folded = !!foldable && fitsHalf && rows.length >= FEWEST_ROWS_FOLDED && rows.length <= MOST_ROWS_FOLDED;
  return { widths: capped(cap), folded };
}

/** A generous guess, in ems. */
function widthOf(text: Text): number {
  if (typeof text === 'string') {
    const capitals = text.match(/\p{Lu}/gu)?.length ?? 0;
    const wide = text.match(FULL_WIDTH_SCRIPT)?.length ?? 0;
    return 0.57 * text.length + 0.1 * capitals + 0.45 * wide;
  }
  if ('maths' in text) return 2;
  if ('strong' in text) return 1.06 * widthOf(text.strong);
  return text.reduce((sum: number, part) => sum + widthOf(part), 0);
}
