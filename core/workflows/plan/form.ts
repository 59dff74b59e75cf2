import { remarkColumns } from '../../formats/labels';
import { plainName, roleOf } from '../../formats/table/names';
import { requireAttribute, type Attribute, type Network } from '../../graph/network';
import { positionColumns } from '../../formats/writers/table';

/** An attribute's title in a form that is to be filled in and read back. It must not pass for one of the form's own. */
export function formTitle(name: string, taken: readonly string[]): string {
  const plain = plainName(name);
  const misleads =
    roleOf(name) === 'label' ||
    [...taken, ...Object.values(remarkColumns).flat()].some((own) => plainName(own) === plain);
  return misleads ? `known ${name}` : name;
}

/** What a field crew needs to find each node: its name, its position, and the attributes that the analyst chose. */
export function fieldColumns(network: Network, chosen: readonly string[], taken: readonly string[]): Attribute[] {
  const positions = positionColumns(network);
  const isShown = ({ name, values }: Attribute): boolean =>
    name === network.nameAttribute ||
    positions.some(
      (column) => column.name === name && column.values.every((value, node) => Object.is(value, values[node])),
    );
  const attributes = [...new Set(chosen.map((name) => requireAttribute(network, name)))].filter(
    (attribute) => !isShown(attribute),
  );
  const titles = [...taken, ...positions.map(({ name }) => name)];
  return [...positions, ...attributes.map((attribute) => ({ ...attribute, name: formTitle(attribute.name, titles) }))];
}
