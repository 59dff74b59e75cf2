import type { Nearness } from '../../construction';
import type { ImportOptions } from '../../options';
import { Refusal } from '../../problems';
import type { Understanding } from '../../report';
import { findColumn, requireColumn } from '../columns';
import type { Places } from '../places';
import type { Table } from '../table';
import { asEdges } from './edges';
import { isNumeric, meanWords, type Column } from './columns';
import { namesId } from '../names';

/**
 * What says how near the rows of a table without edges are: a place's coordinates, or else the texts or the
 * measurements, whichever say more.
 * @param columns the attributes
 */
export function findNearness(
  table: Table,
  columns: readonly Column[],
  places: Places | undefined,
  { neighbourColumns, neighbourScale, layout }: ImportOptions,
  understood: Understanding,
): Nearness {
  const usable = columns.filter((column) => isNumeric(column) || column.kind === 'prose');
  const numbers = usable.filter(
    (column) => isNumeric(column) && !/^(label|class|target|truth)$/i.test(column.name) && !namesId(column.name),
  );
  const phrases = columns.filter((column) => column.kind === 'text' && meanWords(column) >= 2);
  const texts = usable.length > 0 || layout !== 'points' ? usable.filter(({ kind }) => kind === 'prose') : phrases;
  const axes = places?.axes.flatMap((axis) => columns.filter(({ name }) => name === axis.name));
  const height = numbers.filter(
    ({ name, at }) => /^z$/i.test(name) && !places?.geographic && table.columns[at]?.every(Boolean),
  );
  const usual = axes
    ? [...axes, ...height]
    : texts.reduce((words, text) => words + meanWords(text) * text.cells.length, 0) >
        numbers.length * table.sample.length
      ? texts
      : numbers;
  const named = { file: table.file, header: columns.map(({ name }) => name) };
  const chosen = neighbourColumns?.map((choice) => {
    const position = findColumn(named, choice) ?? columns.findIndex(({ at }) => at === requireColumn(table, choice));
    return columns[position] ?? columns[requireColumn(named, choice)];
  });
  const used = chosen ?? usual;
  understood.distanceChoices = [...new Set([...usable, ...used])].map(({ name }) => name);
  const names = (understood.distanceColumns = used.map(({ name }) => name));
  if (used.length === 0) {
    const reason =
      'The table has no source and target columns, and no numbers or long texts from which to find neighbours.';
    const waysOut = table.header.length > 1 ? [asEdges(table, 0, 1)] : [];
    const line = table.headerRow || table.sample[0].line;
    throw new Refusal(table.file, `${reason} If it lists nodes, give it as the node table of a file of edges.`, {
      line,
      waysOut,
    });
  }
  if (!used.every(isNumeric)) return { measure: 'text', columns: names };
  const inPlace = axes?.every((axis) => used.includes(axis));
  if (inPlace && places!.geographic && used.length === 2)
    return { measure: 'globe', columns: axes!.map(({ name }) => name) };
  const alike =
    used.length === 1 || (inPlace && used.every((column) => axes!.includes(column) || /^z$/i.test(column.name)));
  return { measure: neighbourScale ?? (alike ? 'raw' : 'standard'), columns: names };
}
