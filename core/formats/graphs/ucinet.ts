import { cleanText } from '../bytes';
import type { Draft } from '../draft';
import { Refusal } from '../problems';
import { quote } from '../report';
import type { Reading } from './format';
import { forEachLine, readText, wordsOf } from './lines';
import { warnOfRelations } from './relations';

const WORD = /"[^"]*"|[^\s,]+/g;
const LABEL_HEADING = /\b(?:(row|col(?:umn)?|matrix|level)\s)?\s?labels(?:[ \t]*:?\s{0,9}(embedded)[ \t]*:?|[ \t]*:)/gi;

/** The forms of the data, by UCINET's names and their abbreviations. */
const FORMS = {
  edges: /^(edgelist|el)[12]?$/,
  lists: /^(nodelist|nl)[12]?$/,
  full: /^(fullmatrix|fm)$/,
  upper: /^(upperhalf|uh)$/,
  lower: /^(lowerhalf|lh)$/,
};

interface Header {
  readonly form: keyof typeof FORMS;
  readonly rows: Side;
  /** The same as `rows`, unless the network has two modes. */
  readonly columns: Side;
  readonly embedded: { rows: boolean; columns: boolean };
  readonly diagonal: boolean;
  readonly matrices: number;
}

/** UCINET's DL: a header, and after DATA: a matrix, half of one, a list of edges, or lists of neighbours. */
export async function read(reading: Reading): Promise<void> {
  const { file, draft } = reading;
  const text = await readText(reading);
  const mark = /\bdata[ \t]*:|^[ \t]*data[ \t]*$/im.exec(text);
  if (!mark) throw new Refusal(file.name, 'There is no "DATA:", so this DL file is truncated. Export it again.');
  const head = text.slice(0, mark.index);
  const header = readHeader(head, draft);
  const { form, rows, columns, embedded } = header;
  const cells: { word: string; line: number }[] = [];
  // The header's lines stay, to keep the count.
  forEachLine(head.replace(/.+/g, '') + text.slice(mark.index + mark[0].length), reading, (row, line) => {
    const words = wordsOf(row, WORD);
    if (words.length === 0 || words[0] === '!') return;
    if (form !== 'edges' && form !== 'lists') return words.forEach((word) => cells.push({ word, line }));
    const source = rows.find(words[0], embedded.rows, line);
    for (const word of words.slice(1, form === 'edges' ? 2 : undefined)) {
      const edge = draft.addEdge(source, columns.find(word, embedded.columns, line), line);
      if (form === 'edges' && words.length > 2) draft.edgeColumn('weight').set(edge, words[2], line);
    }
  });
  if (form !== 'edges' && form !== 'lists') readMatrices(cells, header, reading);
  warnOfRelations(draft, header.matrices);
  draft.adoptAsIds('label');
}

function readHeader(head: string, draft: Draft): Header {
  const [settings, ...parts] = head.split(LABEL_HEADING);
  const embedded = { rows: false, columns: false };
  const labels: Record<string, string[]> = {};
  let all = settings;
  for (let at = 0; at < parts.length; at += 3) {
    const side = parts[at]?.slice(0, 3).toLowerCase() ?? 'all';
    // Settings may follow the labels.
    const [listed, ...rest] = parts[at + 2].split(/\b(?=(?:format|diagonal|n[rcm]?)[ \t]*=)/i);
    all += ` ${parts[at + 1] ? listed : ''} ${rest.join(' ')}`;
    if (!parts[at + 1]) labels[side] = wordsOf(listed, WORD);
    embedded.rows ||= parts[at + 1] !== undefined && (side === 'all' || side === 'row');
    embedded.columns ||= parts[at + 1] !== undefined && (side === 'all' || side === 'col');
  }
  const setting = (name: string): string | undefined =>
    new RegExp(`\\b${name}[\\s=]+(\\w+)`, 'i').exec(all)?.[1].toLowerCase();
  const format = setting('format') ?? 'fullmatrix';
  const form = (Object.keys(FORMS) as Header['form'][]).find((key) => FORMS[key].test(format));
  if (!form) throw new Refusal(draft.file, `Sonde does not read the format ${quote(format)}. Export it as edgelist1.`);
  const [height, width] = ['nr', 'nc'].map((name) => Number(setting(name) ?? setting('n')));
  if (!Number.isInteger(height + width))
    throw new Refusal(draft.file, 'The header does not say how many nodes there are, as in "DL N=5".', { line: 1 });

  const sameLabels = labels.row !== undefined && labels.row.join() === labels.col?.join();
  const twoModes = height !== width || (setting('n') === undefined && !sameLabels);
  draft.checkNodeCount(twoModes ? height + width : height, 1);
  const rows = new Side(draft, height, twoModes ? 'r' : '', labels.row ?? labels.all ?? (twoModes ? [] : labels.col));
  const columns = twoModes ? new Side(draft, width, 'c', labels.col ?? labels.all?.slice(height)) : rows;
  const matrices = Number(setting('nm')) || 1;
  return { form, rows, columns, embedded, diagonal: setting('diagonal') !== 'absent', matrices };
}

/** The nodes that the rows, or the columns, stand for. */
class Side {
  readonly first: number;
  private readonly byLabel = new Map<string, number>();

  constructor(
    private readonly draft: Draft,
    readonly size: number,
    prefix: string,
    labels: readonly string[] = [],
  ) {
    this.first = draft.ids.length;
    for (let at = 1; at <= size; at++) draft.declare(`${prefix}${at}`, 1);
    labels.slice(0, size).forEach((label, at) => this.label(this.first + at, label));
  }

  /** By its number or its label. A new label goes to the next node without one. */
  find(word: string, labelled: boolean, line: number): number {
    const numbered = !labelled && /^\d+$/.test(word);
    const known = numbered ? undefined : this.byLabel.get(word.toLowerCase());
    if (known !== undefined) return known;
    const at = numbered ? Number(word) - 1 : this.byLabel.size;
    if (at < 0 || at >= this.size)
      throw new Refusal(this.draft.file, `${quote(word)} is not among the ${this.size} nodes of the header.`, { line });
    if (!numbered) this.label(this.first + at, word);
    return this.first + at;
  }

  /** UCINET takes no notice of case. */
  private label(node: number, label: string): void {
    this.byLabel.set(label.toLowerCase(), node);
    this.draft.setNodeText('label', node, cleanText(label));
  }
}

function readMatrices(
  cells: readonly { word: string; line: number }[],
  { form, rows, columns, embedded, diagonal, matrices }: Header,
  { draft, monitor }: Reading,
): void {
  let taken = 0;
  function next(): { word: string; line: number } {
    if (taken < cells.length) return cells[taken++];
    throw new Refusal(draft.file, 'The matrix is truncated: it has too few entries. Export it again.');
  }
  function nodeAt(side: Side, at: number, labelled: boolean): number {
    const label = labelled ? next() : undefined;
    return label ? side.find(label.word, true, label.line) : side.first + at;
  }
  for (let matrix = 0; matrix < matrices && (matrix === 0 || taken > 0); matrix++) {
    const targets = Array.from({ length: columns.size }, (_, at) => nodeAt(columns, at, embedded.columns));
    for (let row = 0; row < rows.size; row++) {
      monitor.checkpoint();
      const source = nodeAt(rows, row, embedded.rows);
      const end = Math.min(columns.size, form === 'lower' ? row + 1 : Infinity);
      for (let column = form === 'upper' ? row : 0; column < end; column++) {
        if (column === row && !diagonal) continue;
        const { word, line } = next();
        if (Number(word) === 0) continue;
        draft.edgeColumn('weight').set(draft.addEdge(source, targets[column], line, form !== 'full'), word, line);
      }
    }
  }
  if (taken < cells.length)
    throw new Refusal(draft.file, 'The matrix has more entries than its header allows.', { line: next().line });
}
