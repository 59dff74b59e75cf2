import { bisectLeft } from 'd3-array';
import { utf8fromStringLoose } from '@exodus/bytes/utf8.js';
import { edgesOf } from '../graph/graph';
import { attributeText, type Attribute, type Network } from '../graph/network';
import { isEmpty, positionsBeyondAttributes, rowsWithNodes, type Cell, type OutputTable } from './writers/table';

/** The whole network, with the table's columns on its nodes. One that differs from an attribute of its name gets a prefix. */
export function writeTableAsGraphml(table: OutputTable): Uint8Array {
  const network = table.network!;
  const columns = table.header.map((): Cell[] => []);
  for (const [row, node] of rowsWithNodes(table))
    if (node !== undefined) columns.forEach((cells, at) => (cells[node] = row[at]));
  const own = [...network.attributes, ...positionsBeyondAttributes(network)];
  const results = table.header.flatMap((title, at): Attribute[] => {
    const cells = columns[at];
    const namesake = own.find(({ name }) => name === title);
    if (title === 'id' || (namesake && cells.every((cell, node) => Object.is(cell, namesake.values[node])))) return [];
    const name = namesake ? `sonde ${title}` : title;
    return cells.every((cell) => typeof (cell ?? 0) === 'number')
      ? [{ name, kind: 'number', values: Float64Array.from(network.ids, (_, node) => Number(cells[node] ?? NaN)) }]
      : [
          {
            name,
            kind: 'text',
            values: network.ids.map((_, node) => (isEmpty(cells[node]) ? '' : String(cells[node]))),
          },
        ];
  });
  return writeGraphml(network, results);
}

/**
 * The network as GraphML, with further node columns such as estimates; one of those replaces an attribute of its name.
 * Directions are kept, unless the import merged them by a rule that reading the arcs back would not repeat.
 */
export function writeGraphml(network: Network, results: readonly Attribute[] = []): Uint8Array {
  const own = [...network.attributes, ...positionsBeyondAttributes(network)];
  const columns = [...own.filter(({ name }) => !results.some((result) => result.name === name)), ...results];
  const arcs = arcsGiveGraph(network) ? network.arcs : undefined;
  const { sources, targets, weights } = arcs ?? edgesOf(network.graph);
  const ids = network.ids.map(escaped);
  const lines = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...columns.map(
      ({ name, kind }, at) =>
        `  <key id="d${at}" for="node" attr.name="${escaped(name)}" attr.type="${kind === 'number' ? 'double' : 'string'}"/>`,
    ),
    '  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>',
    `  <graph edgedefault="${arcs ? 'directed' : 'undirected'}">`,
  ];
  ids.forEach((id, node) => {
    const data = columns.map((column, at) => {
      const text = attributeText(column, node);
      return text === '' ? '' : `<data key="d${at}">${escaped(text)}</data>`;
    });
    lines.push(`    <node id="${id}">${data.join('')}</node>`);
  });
  weights.forEach((weight, edge) => {
    lines.push(
      `    <edge source="${ids[sources[edge]]}" target="${ids[targets[edge]]}"><data key="weight">${weight}</data></edge>`,
    );
  });
  lines.push('  </graph>', '</graphml>', '');
  return utf8fromStringLoose(lines.join('\n'));
}

/** Whether each edge's weight is the larger of its two directions. */
function arcsGiveGraph({ arcs, graph }: Network): boolean {
  if (!arcs) return false;
  const largest = new Float64Array(graph.values.length);
  arcs.weights.forEach((weight, arc) => {
    const [low, high] = [
      Math.min(arcs.sources[arc], arcs.targets[arc]),
      Math.max(arcs.sources[arc], arcs.targets[arc]),
    ];
    const at = bisectLeft(graph.indices, high, graph.offsets[low], graph.offsets[low + 1] - 1);
    largest[at] = Math.max(largest[at], weight);
  });
  return largest.every((weight, at) => weight === 0 || weight === graph.values[at]);
}

/** XML 1.0 cannot hold most control characters even as references, so they become their pictures, such as ␛. */
function escaped(text: string): string {
  return text.replace(/[&<>"\ufffe\uffff]|[^ -\uffff]/g, (character) => {
    const code = character.charCodeAt(0);
    if (code > 0xfffd) return '\ufffd';
    return code >= 32 || '\t\n\r'.includes(character) ? `&#${code};` : String.fromCharCode(0x2400 + code);
  });
}
