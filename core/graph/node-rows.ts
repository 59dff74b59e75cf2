import { attributeText, idTable, type Attribute, type Network } from './network';

/** What is known of some nodes, apart from their edges. */
export type NodeRows = Pick<Network, 'ids' | 'attributes' | 'nameAttribute' | 'coordinates'>;

/** The rows at these positions, under new ids if any are given. −1 gives an empty row. */
export function rowsAt(
  { ids: all, attributes, nameAttribute, coordinates }: NodeRows,
  rows: ArrayLike<number>,
  ids: readonly string[] = Array.from(rows, (row) => all[row]),
): NodeRows {
  const numbers = (values: Float64Array): Float64Array => Float64Array.from(rows, (row) => values[row] ?? NaN);
  return {
    ids,
    attributes: attributes.map((attribute) =>
      attribute.kind === 'number'
        ? { ...attribute, values: numbers(attribute.values) }
        : { ...attribute, values: Array.from(rows, (row) => attribute.values[row] ?? '') },
    ),
    ...(nameAttribute && { nameAttribute }),
    ...(coordinates && { coordinates: { ...coordinates, x: numbers(coordinates.x), y: numbers(coordinates.y) } }),
  };
}

/** A row for each of these ids, which is empty where there is none. */
export function rowsFor(rows: NodeRows, ids: readonly string[]): NodeRows {
  return rowsAt(
    rows,
    // Asked for each id, so that a million ids are not indexed for an empty list.
    ids.map((id) => idTable(rows).get(id) ?? -1),
    ids,
  );
}

/** The rows, with their empty cells and positions taken from the columns of the same name in `other`, by id. */
export function filledFrom(rows: NodeRows, other: NodeRows): NodeRows {
  const spare = rowsFor(other, rows.ids);
  const filled = (own: Float64Array, others: Float64Array): Float64Array =>
    own.map((value, row) => (Number.isNaN(value) ? others[row] : value));
  const attributes = rows.attributes.map((own): Attribute => {
    const column = spare.attributes.find(({ name }) => name === own.name);
    if (!column) return own;
    if (own.kind === 'text')
      return { ...own, values: own.values.map((text, row) => text || attributeText(column, row)) };
    return column.kind === 'number' ? { ...own, values: filled(own.values, column.values) } : own;
  });
  const [at, spareAt] = [rows.coordinates, spare.coordinates];
  const coordinates = at && spareAt && { ...at, x: filled(at.x, spareAt.x), y: filled(at.y, spareAt.y) };
  return { ...rows, attributes, ...(coordinates && { coordinates }) };
}
