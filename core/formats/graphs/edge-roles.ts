import { looksNumeric } from '../numbers';
import type { ImportOptions } from '../options';
import { Lines, Refusal } from '../problems';
import { quote, quoteSome, type TableReading, type Understanding } from '../report';
import {
  columnTitle,
  findColumn,
  isDistinct,
  isNumericColumn,
  isRowNumberColumn,
  requireColumn,
} from '../table/columns';
import { cellsOf, share } from '../table/grid';
import { findEndpoints, findRole, isColumnName, plainName, roleOf } from '../table/names';
import type { TableSource } from '../table/table';

export interface EdgeRoles {
  readonly source: number;
  readonly target: number;
  readonly weight?: number;
  /** Numeric columns that could be the weight but are not. */
  readonly otherNumbers: readonly number[];
}

export function findEdgeRoles(table: TableSource, options: ImportOptions, understood: Understanding): EdgeRoles {
  const chosen = (choice?: string): number | undefined => (choice ? requireColumn(table, choice) : undefined);
  const joined = options.sourceColumn || options.targetColumn ? undefined : findInteractions(table);
  const [source, target] =
    joined !== undefined
      ? [joined, joined]
      : findEnds(table, chosen(options.sourceColumn), chosen(options.targetColumn));
  const rest = [...table.header.keys()].filter((column) => column !== source && column !== target);
  const weight = chosen(options.weightColumn) ?? findWeight(table, rest);
  understood.roles = { source, target, weight: weight === table.header.length ? undefined : weight };
  if (source === target && joined === undefined)
    throw new Refusal(table.file, 'Source and target are the same column. Choose two different ones.');
  const otherNumbers = rest.filter(
    (column) =>
      column !== weight &&
      isNumericColumn(table, column) &&
      !isRowNumberColumn(table, column) &&
      !/^(su)?id$/.test(plainName(table.header[column])),
  );
  return { source, target, weight, otherNumbers };
}

/** Cytoscape's edge table has no columns for the ends. They are in each edge's name: "a (binds) b". */
export const INTERACTION = /^(.+?) \([^()]*\) (.+)$/;

export function findInteractions(table: TableReading): number | undefined {
  const column = findColumn(table, 'shared name', 'name');
  if (column === undefined || findEndpoints(table.header)) return undefined;
  return share(cellsOf(table.sample, column), (cell) => INTERACTION.test(cell)) === 1 ? column : undefined;
}

function findEnds(table: TableSource, source?: number, target?: number): [number, number] {
  if (source !== undefined && target !== undefined) return [source, target];
  const named = findEndpoints(table.header);
  if (named)
    return [
      source ?? (target === named[0] ? named[1] : named[0]),
      target ?? (source === named[1] ? named[0] : named[1]),
    ];

  const candidates = endCandidates(table);
  const known = {
    source: source ?? findRole(table.header, 'source'),
    target: target ?? findRole(table.header, 'target'),
  };
  const others = candidates.filter((column) => column !== known.source && column !== known.target);
  const beside = (column: number): number | undefined =>
    others.find((other) => Math.abs(other - column) === 1) ??
    (source === undefined && target === undefined ? undefined : others[0]);
  const ends =
    known.source !== undefined
      ? [known.source, known.target ?? beside(known.source)]
      : known.target !== undefined
        ? [beside(known.target), known.target]
        : mostAlike(table, candidates);
  if (ends[0] === undefined || ends[1] === undefined) {
    const titles = quoteSome(
      table.header.map((_, column) => columnTitle(table, column)),
      12,
    );
    const reason = `There is no ${ends[0] === undefined ? 'source' : 'target'} column among ${titles}. Name the two ends source and target, or choose the columns.`;
    throw new Refusal(table.file, reason, { line: table.headerRow });
  }
  if (table.headerRow > 0 && (source === undefined || target === undefined)) {
    const titles = [ends[0], ends[1]].map((column) => columnTitle(table, column));
    const waysOut = titles.some(isColumnName)
      ? undefined
      : [{ label: 'read that line as an edge', options: { headerRow: 0 } }];
    const level = table.header.length > 2 || waysOut ? 'warn' : 'note';
    table.notices[level](
      `Took the columns ${quoteSome(titles)} as the two ends of each edge.`,
      Lines.of([table.headerRow]),
      waysOut,
    );
  }
  return [ends[0], ends[1]];
}

/** The columns that hold something other than row numbers, weights, dates or kinds. */
function endCandidates(table: TableReading): number[] {
  const columns = [...table.header.keys()].filter((column) => {
    const name = table.header[column];
    if (isRowNumberColumn(table, column) || roleOf(name) === 'weight') return false;
    if (
      /^(date|time|timestamp|year|type|kind|interaction|relation|relationship|predicate|label)$/.test(plainName(name))
    )
      return false;
    return cellsOf(table.sample, column).length > 0;
  });
  const numbersRows =
    columns.length > 2 && /^(edge|row)?id$/.test(plainName(table.header[columns[0]])) && isDistinct(table, columns[0]);
  return numbersRows && overlap(table, columns[1], columns[2]) > 0 ? columns.slice(1) : columns;
}

/** The first two columns, unless they have no value in common and two others do. */
function mostAlike(table: TableReading, candidates: readonly number[]): (number | undefined)[] {
  const [first, second] = candidates;
  if (candidates.length < 3 || overlap(table, first, second) > 0) return [first, second];
  // Without a header, numbers in later columns are weights and times, which may match ids by chance.
  const eligible = candidates.slice(0, 12).filter((column) => table.headerRow > 0 || !isNumericColumn(table, column));
  const pairs = eligible.flatMap((a, at) =>
    eligible.slice(at + 1).map((b) => ({ a, b, shared: overlap(table, a, b) })),
  );
  const numericIds = isNumericColumn(table, first) && isNumericColumn(table, second);
  const best = pairs
    .filter(
      ({ a, b, shared }) =>
        shared > 0.2 &&
        !numericIds &&
        (a === first || !isNumericColumn(table, a) || plainName(table.header[b]).endsWith('id')),
    )
    .sort((p, q) => q.shared - p.shared)[0];
  return best ? [best.a, best.b] : [first, second];
}

/** The share of one column's distinct values that the other has too. */
function overlap({ sample }: TableReading, a: number, b: number): number {
  const values = new Set(cellsOf(sample, a));
  return share([...new Set(cellsOf(sample, b))], (cell) => values.has(cell));
}

/** The column named like a weight, or without a header the first that is left, unless it holds words or dates. */
function findWeight(table: TableSource, rest: readonly number[]): number | undefined {
  const named = findRole(
    rest.map((column) => table.header[column]),
    'weight',
  );
  if (named !== undefined) {
    const column = rest[named];
    return /weight|gewicht/i.test(table.header[column]) || !holdsWords(table, column) ? column : undefined;
  }
  // pandas calls unnamed columns 0, 1, 2, and R calls them V1, V2, V3.
  // Without a header, a third column may still start further down than the sample reaches.
  const column = rest.find((column) => !isRowNumberColumn(table, column)) ?? (table.headerRow === 0 ? 2 : undefined);
  if (column === undefined || (table.headerRow > 0 && !/^(2|V3|X3|Column ?3)$/.test(table.header[column])))
    return undefined;
  const cells = cellsOf(table.sample, column);
  if (cells.some((cell) => cell.startsWith('{'))) return undefined;
  if (holdsWords(table, column) && 2 * cells.length > table.sample.length)
    return void table.notices.warn(
      `${columnTitle(table, column)} holds text such as ${quote(cells[0])}, so it is not the weight.`,
    );
  if (cells.length > 0 && cells.every((cell) => /^(1\d{9}|[89]\d{8})(\d{3})?$/.test(cell))) {
    const waysOut = [{ label: 'ignore the weights', options: { weights: 'ignore' as const } }];
    table.notices.warn(
      `${columnTitle(table, column)} is the weight, but values such as ${quote(cells[0])} look like times.`,
      undefined,
      waysOut,
    );
  }
  return column;
}

/** Whether no cell is a number or starts like one, as "12 km" does. Dates count as words. */
function holdsWords({ sample }: TableReading, column: number): boolean {
  const cells = cellsOf(sample, column);
  return (
    cells.length > 0 &&
    !cells.some((cell) => looksNumeric(cell) || (/^[-+$€£]?\d/.test(cell) && !/^\d+[-/.]\w+[-/.]\d|^\d+:\d/.test(cell)))
  );
}
