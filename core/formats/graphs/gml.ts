import { decodeHTMLStrict } from 'entities/decode';
import { formatCount } from '../../numbers';
import { cleanText, decodeText } from '../bytes';
import type { Draft } from '../draft';
import { limits } from '../limits';
import { Lines, Refusal, tooLarge } from '../problems';
import { quote } from '../report';
import type { Reading } from './format';

/** A list in square brackets. Of a repeated key it keeps the first value. */
interface List {
  readonly key: string;
  readonly line: number;
  readonly values: Map<string, { text: string; line: number }>;
}

const TOKEN = /"[^"]*"?|#.*|[[\]\n]|[^\s[\]"]+/g;

export async function read({ file, options, draft, monitor }: Reading): Promise<void> {
  const { text } = await decodeText(file, { chosen: options.encoding, notices: draft.notices });
  const open: List[] = [{ key: '', line: 1, values: new Map() }];
  const laterGraphs = new Lines();
  let finished = false;
  let key: string | undefined;
  let line = 1;
  const refuse = (reason: string): Refusal => new Refusal(file.name, reason, { line });

  function closeList(): void {
    const list = open.pop() as List;
    const parent = open[open.length - 1];
    if (open.length === 1 && list.key === 'graph') {
      if (finished) laterGraphs.add(list.line);
      else if (!/^(1|true)$/i.test(list.values.get('directed')?.text ?? '')) draft.undirected.fill(1);
      finished = true;
    } else if (open.length === 2 && parent.key === 'graph' && !finished) {
      if (list.key === 'node') addNode(draft, list);
      else if (list.key === 'edge') addEdge(draft, list);
      if (draft.edgeCount % 4096 === 0) monitor.checkpoint();
    } else if (list.key === 'graphics') {
      for (const axis of ['x', 'y'])
        if (list.values.has(axis)) parent.values.set(`graphics ${axis}`, list.values.get(axis)!);
    }
  }

  for (const [token] of text.matchAll(TOKEN)) {
    if (token === '\n') line++;
    else if (token[0] === '#') continue;
    else if (key === undefined && token === ']' && open.length > 1) closeList();
    else if (key === undefined) {
      if (!/^[\p{L}_]/u.test(token)) throw refuse(`${quote(token)} stands where GML needs a key, such as node or id.`);
      key = token;
    } else {
      if (token === ']') throw refuse(`The key ${quote(key)} has no value.`);
      const { values } = open[open.length - 1];
      if (token === '[') open.push({ key: key.toLowerCase(), line, values: new Map() });
      else if (!values.has(key))
        values.set(key, { text: token[0] === '"' ? cleanText(decodeHTMLStrict(token.slice(1, -1))) : token, line });
      if (open.length > limits.nesting)
        throw tooLarge(file.name, `Lists are nested more than ${limits.nesting} deep`, line);
      if (token[0] === '"') line += token.split('\n').length - 1;
      key = undefined;
    }
  }
  if (open.length > 1)
    throw refuse(
      `The file is truncated: the list that opens on line ${open[open.length - 1].line} is not closed. Export it again.`,
    );
  if (!finished) throw new Refusal(file.name, 'There is no "graph [ … ]" in this GML file.');
  draft.notices.warn(`Read the first graph, and skipped ${formatCount(laterGraphs.lineCount, 'other')}.`, laterGraphs);
  // GML's ids must be whole numbers, so programs put the real ones in the labels, and igraph in the names.
  const fromIgraph = /^igraph/.test(open[0].values.get('Creator')?.text ?? '');
  draft.adoptAsIds(draft.nodeData.has('name') && (fromIgraph || !draft.nodeData.has('label')) ? 'name' : 'label');
}

function take(draft: Draft, list: List, key: string): string {
  const text = list.values.get(key)?.text;
  if (!text) throw new Refusal(draft.file, `This ${list.key} has no ${key}.`, { line: list.line });
  list.values.delete(key);
  return text;
}

function addNode(draft: Draft, list: List): void {
  const node = draft.declare(take(draft, list, 'id'), list.line);
  const [x, y] = [list.values.get('graphics x'), list.values.get('graphics y')];
  if (x && y) draft.setPosition(node, Number(x.text), -Number(y.text));
  for (const [key, { text }] of list.values) if (!key.includes(' ')) draft.setNodeText(key, node, text);
}

function addEdge(draft: Draft, list: List): void {
  const [source, target] = ['source', 'target'].map((end) => draft.node(take(draft, list, end), list.line));
  const edge = draft.addEdge(source, target, list.line);
  for (const [key, { text, line }] of list.values)
    if (key !== 'id' && !key.includes(' ')) draft.edgeColumn(key).set(edge, text, line);
}
