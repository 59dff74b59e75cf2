import { decodeText } from '../bytes';
import type { Draft } from '../draft';
import { Refusal } from '../problems';
import { findEndpoints } from '../table/names';
import type { Reading } from './format';
import { fieldsOf, isRecord, parseJson, textOf, type Fields, type ParsedJson } from './json-text';

interface Item {
  readonly value: unknown;
  readonly line: number;
}

/** GeoJSON, Cytoscape's and Kumu's elements, and node-link JSON as NetworkX, D3, vis.js and graphology write it. */
export async function read(reading: Reading): Promise<void> {
  const { file, options, draft, monitor } = reading;
  const json = parseJson(
    file.name,
    (await decodeText(file, { chosen: options.encoding, notices: draft.notices })).text,
  );
  monitor.checkpoint();
  if (/^(Feature|FeatureCollection|Topology)$/.test(textOf(fieldsOf(json.value).type)))
    return (await import('./geojson/read')).readGeoJson(json, reading);
  const root =
    [fieldsOf(json.value), fieldsOf(fieldsOf(json.value).graph)].find(
      (fields) => fields.nodes ?? fields.elements ?? fields.edges ?? fields.links ?? fields.connections,
    ) ?? {};
  const { nodes, edges } = findItems(json, root);
  if (nodes.length + edges.length === 0)
    throw new Refusal(
      file.name,
      'The graph is empty, or this JSON has no "nodes" with "links" or "edges", no "elements" of Cytoscape or Kumu, and no GeoJSON "features".',
    );
  const byPosition = nodes.map((item, position) => addNode(draft, item, position));
  const positional = usesPositions(draft, nodes, edges);
  const labels = draft.nodeData.get('label')?.texts ?? [];
  // Kumu's connections name their ends by id or by label.
  const byLabel = new Map(root.connections ? labels.map((label, node) => [label, node]) : []);
  const undirected = root.directed === false || fieldsOf(root.options).type === 'undirected';

  for (const { value, line } of edges) {
    const fields: Fields = Array.isArray(value)
      ? { source: value[0], target: value[1], weight: value[2] }
      : flattened(value);
    const ends = endKeys(fields);
    const [source, target] = ends.map((key) => {
      const end = fields[key];
      const node = positional && typeof end === 'number' ? byPosition[end] : undefined;
      const id = textOf(isRecord(end) ? idOf(end) : end);
      if (node === undefined && id === '') throw new Refusal(file.name, `This edge has no ${key}.`, { line });
      return node ?? draft.find(id) ?? byLabel.get(id) ?? draft.node(id, line);
    });
    const edge = draft.addEdge(
      source,
      target,
      line,
      undirected || fields.undirected === true || /^(undirected|mutual)$/.test(textOf(fields.direction)),
    );
    for (const [key, field] of Object.entries(fields)) {
      if (!ends.includes(key) && !BOOKKEEPING.has(key) && field !== undefined)
        draft.edgeColumn(key).set(edge, textOf(field), line);
    }
  }
  if (root.connections && nodes.every(({ value }) => fieldsOf(value).id === undefined)) draft.adoptAsIds('label');
}

const BOOKKEEPING = new Set(['id', '_id', 'key', 'index', 'SUID', 'selected']);

function findItems({ value, itemLines }: ParsedJson, root: Fields): { nodes: Item[]; edges: Item[] } {
  const itemsOf = (list: unknown, key: string): Item[] =>
    Array.isArray(list)
      ? list.map((value, at) => ({ value, line: itemLines.get(key)?.[at] ?? 0 }))
      : Object.entries(fieldsOf(list)).map(([id, value]) => ({ value: { id, ...fieldsOf(value) }, line: 0 }));
  if (root.connections) {
    const listed = root.elements ? 'elements' : 'nodes';
    return { nodes: itemsOf(root[listed], listed), edges: itemsOf(root.connections, 'connections') };
  }
  if (Array.isArray(value) || Array.isArray(root.elements)) {
    const items = Array.isArray(value) ? itemsOf(value, '') : itemsOf(root.elements, 'elements');
    const isEdge = ({ value }: Item): boolean =>
      Array.isArray(value) || endKeys(flattened(value)).every((key) => key in flattened(value));
    return { nodes: items.filter((item) => !isEdge(item)), edges: items.filter(isEdge) };
  }
  const holder = isRecord(root.elements) ? root.elements : root;
  const nodes = itemsOf(holder.nodes, 'nodes');
  if (!Array.isArray(holder.adjacency))
    return { nodes, edges: [...itemsOf(holder.links, 'links'), ...itemsOf(holder.edges, 'edges')] };
  // NetworkX's adjacency form lists an undirected edge from both ends.
  root.directed = true;
  const edges = itemsOf(holder.adjacency, 'adjacency').flatMap(({ value, line }, at) =>
    (Array.isArray(value) ? value : []).map((end) => ({
      value: { ...fieldsOf(end), source: fieldsOf(nodes[at]?.value).id, target: fieldsOf(end).id },
      line,
    })),
  );
  return { nodes, edges };
}

function addNode(draft: Draft, { value, line }: Item, position: number): number {
  if (!isRecord(value)) return draft.declare(textOf(value) || String(position), line);
  const fields = flattened(value);
  const node = draft.declare(
    textOf(fields.id ?? fields.key ?? fields._id) || nameAsId(draft, fields) || String(position),
    line,
  );
  const { x, y } = fieldsOf(value.position);
  if (typeof x === 'number' && typeof y === 'number') draft.setPosition(node, x, -y);
  for (const [key, field] of Object.entries(fields)) {
    if (!BOOKKEEPING.has(key) && !(key === 'name' && textOf(field) === draft.ids[node] && fields.id === undefined))
      draft.setNodeText(key, node, textOf(field));
  }
  return node;
}

/** D3's nodes may have only a name, and two of them may share it. */
function nameAsId(draft: Draft, fields: Fields): string {
  const name = textOf(fields.name);
  return name !== '' && draft.find(name) !== undefined ? `${name} (${draft.ids.length})` : name;
}

/** D3 and older NetworkX give an edge's ends as positions in the list of nodes. */
function usesPositions(draft: Draft, nodes: readonly Item[], edges: readonly Item[]): boolean {
  const ends = edges.flatMap(({ value }) => [fieldsOf(value).source, fieldsOf(value).target]);
  if (!ends.every((end) => typeof end === 'number' && Number.isInteger(end) && end >= 0 && end < nodes.length))
    return false;
  return (
    nodes.every(({ value }) => fieldsOf(value).id === undefined && isRecord(value)) ||
    ends.some((end) => draft.find(String(end)) === undefined)
  );
}

function endKeys(fields: Fields): string[] {
  if ('source' in fields) return ['source', 'target'];
  const keys = Object.keys(fields);
  return findEndpoints(keys)?.map((column) => keys[column]) ?? ['source', 'target'];
}

function idOf(fields: Fields): unknown {
  return fields.id ?? fields.key ?? fields.name;
}

/** Cytoscape keeps an element's fields under `data`, and graphology under `attributes`. */
function flattened(value: unknown): Fields {
  const fields = fieldsOf(value);
  if (isRecord(fields.data))
    return {
      id: fields.id,
      ...('source' in fields && { source: fields.source, target: fields.target }),
      ...fields.data,
    };
  const { attributes, ...own } = fields;
  return isRecord(attributes) ? { ...attributes, ...own } : fields;
}
