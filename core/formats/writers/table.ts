import { idTable, type Network } from '../../graph/network';

/** NaN, null and undefined make an empty cell. */
export type Cell = string | number | boolean | null | undefined;

/** Whatever Sonde exports as rows, before a format is chosen. */
export interface OutputTable {
  readonly header: readonly string[];
  /** Read once. */
  readonly rows: Iterable<readonly Cell[]>;
  /** Present if each row is about the node in its column "id", so that the table can be a map or a graph too. */
  readonly network?: Network;
}

export function isEmpty(cell: Cell): cell is null | undefined {
  return cell === null || cell === undefined || cell === '' || Number.isNaN(cell);
}

/** Each row with its node, unless that has left the graph. */
export function* rowsWithNodes({
  header,
  rows,
  network,
}: OutputTable): Generator<[readonly Cell[], number | undefined]> {
  const [column, nodes] = [header.indexOf('id'), idTable(network!)];
  for (const row of rows) yield [row, nodes.get(String(row[column]))];
}

/** The nodes' positions, under the names by which Sonde and mapping programs know them. */
export function positionColumns({ coordinates }: Network): { name: string; kind: 'number'; values: Float64Array }[] {
  if (!coordinates) return [];
  const { x, y, geographic } = coordinates;
  const columns = geographic ? { latitude: y, longitude: x } : { x, y };
  return Object.entries(columns).map(([name, values]) => ({ name, kind: 'number', values }));
}

/** Those that no attribute holds, as when they come from a drawing or a map file. */
export function positionsBeyondAttributes(network: Network): ReturnType<typeof positionColumns> {
  const columns = positionColumns(network);
  const isHeld = ({ name, values }: (typeof columns)[number]): boolean =>
    network.attributes.some(
      (own) => own.name === name || values.every((value, node) => Number.isNaN(value) || value === own.values[node]),
    );
  return columns.every(isHeld)
    ? []
    : columns.filter(({ name }) => !network.attributes.some((own) => own.name === name));
}
