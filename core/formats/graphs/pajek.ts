import { formatCount } from '../../numbers';
import { cleanText } from '../bytes';
import type { Draft } from '../draft';
import { looksNumeric } from '../numbers';
import { Lines, Refusal } from '../problems';
import { quote } from '../report';
import type { Reading } from './format';
import { forEachLine, readText, wordsOf } from './lines';
import { warnOfRelations } from './relations';

export async function read(reading: Reading): Promise<void> {
  const reader = new PajekReader(reading.draft);
  forEachLine(await readText(reading), reading, (row, line) => {
    const words = wordsOf(row);
    const comment = words.indexOf('#', 2);
    if (row[0] !== '%') reader.add(comment < 0 ? words : words.slice(0, comment), line);
  });
  reader.finish();
}

const EDGE_SECTIONS = ['arcs', 'edges', 'arcslist', 'edgeslist', 'matrix'];

/** After its first two words, a line may say when it holds, as in [1-5, 8-*]. */
function withoutTimes(words: readonly string[]): readonly string[] {
  const start = words.findIndex((word, at) => at >= 2 && /^\[[\d*]/.test(word));
  return start < 0 ? words : words.toSpliced(start, 1 + words.slice(start).findIndex((word) => word.endsWith(']')));
}

class PajekReader {
  private section = '';
  private size?: number;
  /** Of a two-mode network, how many vertices are of the first kind. */
  private firstMode = 0;
  private matrixEntries = 0;
  private pastNetwork = false;
  private readonly skipped = new Lines();
  private readonly relations = new Set<string>();
  private readonly byLabel = new Map<string, number>();

  constructor(private readonly draft: Draft) {}

  add(words: readonly string[], line: number): void {
    const { section } = this;
    if (words[0][0] === '*') this.startSection(words, line);
    else if (section === 'vertices') this.addVertex(withoutTimes(words), line);
    else if (section === 'matrix') this.addMatrixEntries(words, line);
    else this.addEdges(withoutTimes(this.withoutRelation(words)), line);
  }

  private addEdges(words: readonly string[], line: number): void {
    const { section, draft } = this;
    if (section === 'arcs' || section === 'edges') {
      const edge = draft.addEdge(this.vertex(words[0], line), this.vertex(words[1], line), line, section === 'edges');
      // Drawing options such as "c Blue" may follow the ends directly.
      const hasWeight = words.length === 3 || (words.length > 3 && !/^[a-z]{1,4}\d?$/i.test(words[2]));
      if (hasWeight) draft.edgeColumn('weight').set(edge, words[2], line);
    } else if (section === 'arcslist' || section === 'edgeslist') {
      const [source, ...targets] = words.map((word) => this.vertex(word.replace(/^-/, ''), line));
      for (const target of targets) draft.addEdge(source, target, line, section === 'edgeslist');
    }
  }

  /** In a network of several relations, a line may start with the number of its own, as in "2: 3 4". */
  private withoutRelation(words: readonly string[]): readonly string[] {
    if (!/^\d+:$/.test(words[0]) || this.byLabel.has(words[0])) return words;
    this.relations.add(words[0].slice(0, -1));
    return words.slice(1);
  }

  finish(): void {
    const { draft } = this;
    if (this.size === undefined)
      throw new Refusal(draft.file, 'There is no *Vertices line, with which a Pajek network starts.');
    this.checkMatrix();
    if (draft.edgeCount === 0 && this.section === 'vertices' && this.byLabel.size < this.size) {
      throw new Refusal(draft.file, 'The file is truncated: it ends among the vertices. Export it again.');
    }
    draft.notices.warn(
      `Read the first network, and skipped ${formatCount(this.skipped.lineCount, 'other section')}.`,
      this.skipped,
    );
    warnOfRelations(draft, this.relations.size);
    draft.adoptAsIds('label');
  }

  private startSection([keyword, count, firstMode]: readonly string[], line: number): void {
    this.checkMatrix();
    const name = keyword.slice(1).toLowerCase();
    this.section = '';
    if (this.size === undefined && name === 'vertices') {
      if (!/^\d+$/.test(count))
        throw new Refusal(this.draft.file, '*Vertices is not followed by their number.', { line });
      this.draft.checkNodeCount((this.size = Number(count)), line);
      this.firstMode = /^\d+$/.test(firstMode) ? Math.min(Number(firstMode), this.size) : 0;
      for (let vertex = 1; vertex <= this.size; vertex++) this.draft.declare(String(vertex), line);
      this.section = name;
    } else if (this.size !== undefined) {
      if (count?.[0] === ':') this.relations.add(count.slice(1));
      this.pastNetwork ||= !EDGE_SECTIONS.includes(name);
      if (!this.pastNetwork) this.section = name;
      else if (name !== 'vertices' && !EDGE_SECTIONS.includes(name)) this.skipped.add(line);
    }
  }

  private addVertex([number, label = '', x = '', y = '']: readonly string[], line: number): void {
    const node = this.vertex(number, line);
    this.byLabel.set(label || number, node);
    this.draft.setNodeText('label', node, cleanText(label));
    if (looksNumeric(x) && looksNumeric(y)) this.draft.setPosition(node, Number(x), -Number(y));
  }

  private vertex(word: string | undefined, line: number): number {
    if (word === undefined)
      throw new Refusal(this.draft.file, 'This edge has only one end, so the file may be truncated.', { line });
    const node = this.draft.find(word) ?? this.byLabel.get(word);
    if (node !== undefined) return node;
    if (/^\d+$/.test(word)) return this.draft.node(String(BigInt(word)), line);
    throw new Refusal(this.draft.file, `${quote(word)} is neither the number nor the label of a vertex.`, { line });
  }

  private addMatrixEntries(words: readonly string[], line: number): void {
    const { draft, firstMode, size = 0 } = this;
    const width = size - firstMode;
    for (const word of words) {
      const at = this.matrixEntries++;
      if (at >= width * (firstMode || size))
        throw new Refusal(draft.file, 'The matrix has more entries than its vertices allow.', { line });
      if (Number(word) !== 0)
        draft
          .edgeColumn('weight')
          .set(draft.addEdge(Math.floor(at / width), firstMode + (at % width), line), word, line);
    }
  }

  private checkMatrix(): void {
    const { firstMode, size = 0 } = this;
    if (this.section === 'matrix' && this.matrixEntries < (size - firstMode) * (firstMode || size)) {
      throw new Refusal(this.draft.file, 'The matrix is truncated: it has too few entries. Export it again.');
    }
    this.matrixEntries = 0;
  }
}
