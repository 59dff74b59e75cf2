import { extent } from 'd3-array';
import { attributeText, type Attribute, type Network } from '../../../core/contract';
import { formatBetween } from '../../../core/numbers';
import type { NodeColumn } from '../../app/workbench';

/** A column of the node table, wherever it comes from. */
export interface Column {
  /** Tells apart columns of one title. */
  key: string;
  title: string;
  /** Empty where the node has no value. */
  text(node: number): string;
  /** Present on columns of numbers. NaN where the node has no value. */
  numbers?: ArrayLike<number>;
  /** What the cells are read from. While it is the same object, so are they. */
  source: object;
}

export function degreeColumn({ graph: { offsets } }: Network): NodeColumn {
  return { title: 'Links', values: offsets.subarray(1).map((end, node) => end - offsets[node]) };
}

/** The id and the name, then what the step adds, then the file's other columns. */
export function tableColumns(network: Network, added: readonly NodeColumn[], degrees: NodeColumn): Column[] {
  const { ids, attributes, nameAttribute } = network;
  return [
    { key: 'id', title: 'Id', text: (node) => ids[node], source: ids },
    ...attributes.filter(({ name }) => name === nameAttribute).map(attributeColumn),
    ...added.map(addedColumn),
    addedColumn(degrees),
    ...attributes.filter(({ name }) => name !== nameAttribute).map(attributeColumn),
  ];
}

function attributeColumn(attribute: Attribute): Column {
  return {
    key: `attribute ${attribute.name}`,
    title: attribute.name,
    text: (node) => attributeText(attribute, node),
    numbers: attribute.kind === 'number' ? attribute.values : undefined,
    source: attribute,
  };
}

function formatFor(values: ArrayLike<number>): (value: number) => string {
  const [low = 0, high = 0] = extent(values as Float64Array);
  return formatBetween(low, high);
}

function addedColumn({ title, values, names, format = formatFor(values) }: NodeColumn): Column {
  const common = { key: `added ${title}`, title, source: values };
  if (names) return { ...common, text: (node) => names[values[node]] ?? '' };
  return { ...common, numbers: values, text: (node) => (Number.isNaN(values[node]) ? '' : format(values[node])) };
}
