import { cleanText } from '../bytes';
import { looksNumeric } from '../numbers';
import { Refusal } from '../problems';
import type { Reading } from './format';
import { forEachLine, readText, wordsOf } from './lines';

/** The format has none, but tables that are saved under its name do. */
const HEADER = /^(source|from|node ?[1a]|participant.a)\s.*\s(target|to|node ?[2b]|participant.b)$/i;

/** Cytoscape's simple interaction format: a node alone, or a node, a relation and the nodes that it leads to. */
export async function read(reading: Reading): Promise<void> {
  const { file, draft } = reading;
  const text = await readText(reading);
  // Once a file has a tab, spaces are part of its names.
  const word = /\S *\t+ *\S/.test(text) ? /[^\t]+/g : undefined;
  const nodeOf = (id: string, line: number): number => draft.find(id) ?? draft.declare(id, line);
  let weighted: boolean | undefined;
  forEachLine(text, reading, (row, line) => {
    const words = wordsOf(row, word).map(cleanText).filter(Boolean);
    if (words.length === 0 || /^#(\s|$)/.test(row) || (draft.ids.length === 0 && HEADER.test(row))) return;
    const [from, relation, ...targets] = words;
    const source = nodeOf(from, line);
    if (relation === undefined) return;
    if (targets.length === 0) {
      const reason = 'The line has two words, so it is truncated or lacks its relation, as in "a pp b".';
      throw new Refusal(file.name, reason, { line });
    }
    weighted ??= looksNumeric(relation);
    for (const target of targets) {
      const edge = draft.addEdge(source, nodeOf(target, line), line);
      if (weighted) draft.edgeColumn('weight').set(edge, relation, line);
    }
  });
}
