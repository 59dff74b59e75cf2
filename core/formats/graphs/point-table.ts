import { mean, variance } from '../../linalg/statistics';
import { formatCount } from '../../numbers';
import { nearestNeighbours, nearestOnGlobe, type Neighbours, type Points } from '../../graph/nearest-neighbours';
import { limits } from '../limits';
import { addRows } from '../node-table';
import { Lines, Refusal, tooLarge } from '../problems';
import { quoteSome } from '../report';
import {
  columnTitle,
  hasDecimals,
  isDistinct,
  isNumericColumn,
  isRowNumberColumn,
  numberColumn,
  requireColumn,
} from '../table/columns';
import { findRole, roleOf } from '../table/names';
import { collectRows, type Table, type TableSource } from '../table/table';
import type { Reading } from './format';

/** One node a row, each joined to its nearest neighbours. */
export function readPointRows(source: TableSource, reading: Reading): void {
  const { options, draft, understood } = reading;
  const idColumn = (understood.roles.id = options.idColumn
    ? requireColumn(source, options.idColumn)
    : findOwnIds(source));
  understood.numbered = idColumn === undefined || (!options.idColumn && isRowNumberColumn(source, idColumn));
  const numeric = [...source.header.keys()].filter(
    (column) => column !== idColumn && isNumericColumn(source, column) && !isRowNumberColumn(source, column),
  );
  understood.distanceChoices = numeric.map((column) => columnTitle(source, column));
  const columns =
    options.neighbourColumns?.map((choice) => requireColumn(source, choice)) ?? usualColumns(source, numeric);
  understood.distanceColumns = columns.map((column) => columnTitle(source, column));
  if (columns.length === 0) {
    const reason = 'The table has no source and target columns, and no numeric columns from which to find neighbours.';
    throw new Refusal(source.file, `${reason} If it lists nodes, give it as the node table of a file of edges.`, {
      line: source.headerRow || source.sample[0].line,
    });
  }

  const table = collectRows(source);
  if (table.lines.length * options.neighbours > limits.edges)
    throw tooLarge(table.file, `There would be more than ${formatCount(limits.edges, 'edge')}`);
  const ids = idColumn === undefined ? table.lines.map((_, row) => String(row + 1)) : table.columns[idColumn];
  const nodes = addRows(draft, table, ids, idColumn, options.nodesSpellings);
  const values = columns.map((column) => numberColumn(table, column));
  const isComplete = (row: number): boolean => values.every((column) => !Number.isNaN(column[row]));
  const kept = [...nodes.keys()].filter((row) => nodes[row] >= 0);
  const rows = kept.filter(isComplete);
  const gaps = Lines.of(kept.filter((row) => !isComplete(row)).map((row) => table.lines[row]));
  table.notices.warn(
    `Left ${formatCount(gaps.lineCount, 'node')} without edges, for lack of a value in a distance column.`,
    gaps,
  );

  const complete = values.map((column) => Float64Array.from(rows, (row) => column[row]));
  const { count, indices, distances } = findNeighbours(table, columns, complete, rows, reading);
  const weights = draft.edgeColumn((draft.weightName = 'Distance'));
  draft.nearestNeighbours = true;
  indices.forEach((other, at) => {
    const row = rows[Math.floor(at / count)];
    weights.setNumber(draft.addEdge(nodes[row], nodes[rows[other]], table.lines[row], true), distances[at]);
  });
}

/** A column named like an id, or else the first of distinct texts. Without one, rows are numbered from 1. */
function findOwnIds(table: TableSource): number | undefined {
  const named = findRole(table.header, 'id');
  if (named !== undefined) return named;
  const couldBe = (column: number): boolean =>
    isDistinct(table, column) &&
    roleOf(table.header[column]) !== 'x' &&
    !/^lat|^lon/i.test(table.header[column]) &&
    (!isNumericColumn(table, column) || (column === 0 && !hasDecimals(table, column)));
  const columns = [...table.header.keys()].filter(couldBe);
  return columns.find((column) => !isRowNumberColumn(table, column)) ?? columns[0];
}

/** Coordinates if there are any, and otherwise every measurement but the labels. */
function usualColumns({ header }: TableSource, numeric: readonly number[]): number[] {
  const onGlobe = [findRole(header, 'longitude'), findRole(header, 'latitude')];
  if (onGlobe.every((column) => column !== undefined)) return onGlobe;
  const onPlane = [findRole(header, 'x'), findRole(header, 'y')];
  if (onPlane.every((column) => column !== undefined))
    return [...onPlane, ...numeric.filter((column) => /^z$/i.test(header[column]))];
  return numeric.filter((column) => !/^(label|class|target|truth)$/i.test(header[column]));
}

function findNeighbours(
  table: Table,
  columns: readonly number[],
  values: Float64Array[],
  rows: readonly number[],
  { options, monitor }: Reading,
): Neighbours {
  const names = columns.map((column) => columnTitle(table, column));
  const joined = `Joined each node to its ${formatCount(Math.min(options.neighbours, Math.max(0, rows.length - 1)), 'nearest neighbour')}`;
  const [longitude, latitude] = [findRole(names, 'longitude'), findRole(names, 'latitude')];
  const onGlobe = names.length === 2 && longitude !== undefined && latitude !== undefined;
  values.forEach((column, at) => {
    const limit = !onGlobe ? 1e100 : at === latitude ? 90 : 360;
    const beyond = column.findIndex((value) => Math.abs(value) > limit);
    if (beyond < 0) return;
    const reason = `${column[beyond]} is out of range for ${quoteSome([names[at]])}.${onGlobe ? ' Give degrees, and check that the columns are not swapped.' : ''}`;
    throw new Refusal(table.file, reason, { line: table.lines[rows[beyond]] });
  });
  if (onGlobe) {
    table.notices.note(`${joined} by great-circle distance, in kilometres.`);
    return nearestOnGlobe(values[longitude], values[latitude], options.neighbours, monitor);
  }
  const coordinates =
    names.length === 1 || names.every((name) => /^[xy]$/.test(roleOf(name) ?? '') || /^z$/i.test(name));
  const standard = (options.neighbourScale ?? (coordinates ? 'raw' : 'standard')) === 'standard';
  table.notices.note(`${joined} in ${quoteSome(names)}${standard ? ', each divided by its standard deviation' : ''}.`);
  return nearestNeighbours(interleave(standard ? values.map(standardised) : values), options.neighbours, monitor);
}

function standardised(column: Float64Array): Float64Array {
  const [centre, deviation] = [mean(column), Math.sqrt(variance(column))];
  return column.map((value) => (deviation > 0 ? (value - centre) / deviation : 0));
}

function interleave(columns: readonly Float64Array[]): Points {
  const dimensions = columns.length;
  const values = new Float64Array(dimensions * columns[0].length);
  columns.forEach((column, axis) => column.forEach((value, point) => (values[point * dimensions + axis] = value)));
  return { values, dimensions };
}
