import { parseNumber } from '../../number-text';
import { unguardFormula } from '../../formats/formula-guard';
import { findColumn } from '../../formats/table/columns';
import type { LabelTable } from '../../formats/labels';
import { positionColumns } from '../../formats/writers/table';
import { idTable, type Attribute, type Network } from '../../graph/network';
import type { NodeRows } from '../../graph/node-rows';
import { formatCount } from '../../numbers';
import type { Entry } from '../../project/labelling/merge';
import { matchRows } from '../update/match-rows';

interface Placed {
  entries: Entry[];
  unknown: { id: string; label: string; line?: number }[];
  warnings: string[];
}

/**
 * A form that was sent out before an update has the row numbers of the older table. If its other columns show that,
 * its entries go to the rows that those describe, and one that describes no row is unknown.
 */
export function placeByContent(entries: Entry[], labels: LabelTable, whole: Network): Placed {
  // A form gives positions under titles of its own.
  const columns = new Map([...positionColumns(whole), ...whole.attributes].map((column) => [column.name, column]));
  const network = { ids: whole.ids, attributes: [...columns.values()] };
  const rows = rowsOf(labels, network);
  const nodes = new Int32Array(rows.ids.length).fill(-1);
  matchRows(network, rows).forEach((row, node) => row >= 0 && (nodes[row] = node));
  const rowAt = new Map(labels.table.lines.map((line, row) => [line, row]));
  const describes = (row: number, node?: number): boolean =>
    rows.attributes.every(({ name, values }) => Object.is(values[row], columns.get(name)!.values[node ?? -1]));
  const placed = entries.map((entry) => {
    const row = rowAt.get(entry.line!)!;
    const stays = entry.measurement || describes(row, idTable(network).get(entry.id));
    return { entry, id: stays ? entry.id : (network.ids[nodes[row]] as string | undefined) };
  });
  const moved = placed.filter(({ entry, id }) => id !== undefined && id !== entry.id).length;
  if (moved === 0) return { entries, unknown: [], warnings: [] };
  return {
    entries: placed.flatMap(({ entry, id }) => (id === undefined ? [] : { ...entry, id })),
    unknown: placed.flatMap(({ entry, id }) =>
      id === undefined ? { id: entry.id, label: String(entry.label ?? ''), line: entry.line } : [],
    ),
    warnings: [
      `${labels.table.file} has the row numbers of an older table, so ${formatCount(moved, 'row was', 'rows were')} placed by the other columns.`,
    ],
  };
}

/** Those of the network's columns that the table has too. */
function rowsOf({ table, idColumn, labelColumn }: LabelTable, network: NodeRows): NodeRows {
  const attributes = network.attributes.flatMap(({ name, kind }): Attribute[] => {
    const column = findColumn(table, `known ${name}`, name);
    if (column === undefined || column === idColumn || column === labelColumn) return [];
    const cells = table.columns[column].map(unguardFormula);
    if (kind === 'text') return [{ name, kind, values: cells }];
    return [{ name, kind, values: Float64Array.from(cells, (cell) => parseNumber(cell.replace(',', '.'))) }];
  });
  return { ids: table.columns[idColumn], attributes };
}
