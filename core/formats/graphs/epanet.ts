import { cleanText } from '../bytes';
import { Lines, Refusal } from '../problems';
import { quote } from '../report';
import type { Reading } from './format';
import { forEachLine, readText, wordsOf } from './lines';

/** The kind of node in each section. A line has the id, the elevation or a reservoir's head, and a junction's demand. */
const NODE_SECTIONS = new Map(Object.entries({ JUNCTIONS: 'junction', RESERVOIRS: 'reservoir', TANKS: 'tank' }));
/** For each section of links, the numbers after the id and the two ends. */
const LINK_SECTIONS = new Map([
  ['PIPES', ['length', 'diameter', 'roughness']],
  ['PUMPS', []],
  ['VALVES', ['diameter']],
]);

interface Entry {
  readonly section: string;
  readonly words: readonly string[];
  readonly line: number;
}

/** An EPANET model: junctions, reservoirs and tanks, linked by pipes, pumps and valves, whether open or closed. */
export async function read(reading: Reading): Promise<void> {
  const { file, draft, monitor } = reading;
  const entries = entriesOf(await readText(reading), reading);
  const refuse = (reason: string, line?: number): Refusal => new Refusal(file.name, reason, { line });
  function numberAt({ words, line }: Entry, at: number, name: string): number {
    // EPANET writes a decimal comma where Windows is set to one, and never groups thousands.
    const value = Number(words[at]?.replace(',', '.'));
    if (Number.isFinite(value)) return value;
    const found =
      words[at] === undefined ? 'is missing, so the file may be truncated' : `${quote(words[at])} is no number`;
    throw refuse(`The ${name} ${found}.`, line);
  }

  // Sections may come in any order, so the nodes are read first.
  for (const entry of entries) {
    const kind = NODE_SECTIONS.get(entry.section);
    if (!kind) continue;
    const node = draft.declare(entry.words[0], entry.line);
    draft.setNodeText('kind', node, kind);
    draft.setNodeText('elevation', node, String(numberAt(entry, 1, 'elevation')));
    const hasDemand = kind === 'junction' && entry.words.length > 2;
    draft.setNodeText('demand', node, String(hasDemand ? numberAt(entry, 2, 'demand') : 0));
  }
  if (draft.ids.length === 0) throw refuse('There are no [JUNCTIONS], so this is no EPANET model.');

  const demands = new Map<number, number>();
  const strays = new Lines();
  for (const entry of entries) {
    const { section, words, line } = entry;
    if (line % 16_384 === 0) monitor.checkpoint();
    const columns = LINK_SECTIONS.get(section);
    if (columns) {
      if (words.length < 3) throw refuse('This link has fewer than two ends, so the file may be truncated.', line);
      const edge = draft.addEdge(draft.node(words[1], line), draft.node(words[2], line), line, true);
      columns.forEach((name, at) => draft.edgeColumn(name).setNumber(edge, numberAt(entry, 3 + at, name)));
    } else if (!NODE_SECTIONS.has(section)) {
      const node = draft.find(words[0]);
      if (node === undefined) strays.add(line);
      else if (section === 'DEMANDS') demands.set(node, (demands.get(node) ?? 0) + numberAt(entry, 1, 'demand'));
      else draft.setPosition(node, numberAt(entry, 1, 'x coordinate'), numberAt(entry, 2, 'y coordinate'));
    }
  }
  if (draft.edgeCount === 0) throw refuse('There are no [PIPES], so the file is truncated or is no EPANET model.');
  // Demands by category replace the one in [JUNCTIONS].
  for (const [node, demand] of demands) draft.setNodeText('demand', node, String(Number(demand.toPrecision(12))));
  draft.notices.warn('Skipped the coordinates or demands of nodes that the model lacks.', strays);
}

function entriesOf(text: string, reading: Reading): Entry[] {
  const wanted = [...NODE_SECTIONS.keys(), ...LINK_SECTIONS.keys(), 'DEMANDS', 'COORDINATES'];
  const entries: Entry[] = [];
  let section = '';
  forEachLine(text, reading, (row, line) => {
    if (section === 'END') return;
    if (row[0] === '[') section = /^\[(\w*)/.exec(row)![1].toUpperCase();
    else if (wanted.includes(section)) {
      const words = wordsOf(row.split(';', 1)[0]).map(cleanText).filter(Boolean);
      if (words.length > 0) entries.push({ section, words, line });
    }
  });
  return entries;
}
