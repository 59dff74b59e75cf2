import { formatCount } from '../numbers';
import { decodeText, type InputFile } from './bytes';
import { Refusal } from './problems';
import { quote } from './report';
import { checkLineLengths, splitRows } from './table/split';

export interface MatrixShape {
  readonly height: number;
  readonly width: number;
  /** Unless it is general, the file lists one triangle. */
  readonly symmetry: 'general' | 'symmetric' | 'skew-symmetric';
  readonly line: number;
}

/** Positions count from 0. A pattern's entries have no text. */
export type EntryVisitor = (row: number, column: number, text: string | undefined, line: number) => void;

const BANNER = /^\s*%+MatrixMarket +matrix +(coordinate|array) +(\w+)(?: +(symmetric|skew-symmetric|hermitian))?/i;

/** Visits the entries of a Matrix Market file, leaving out the zeros of a dense one. */
export async function parseMatrixMarket(
  file: InputFile,
  encoding: string | undefined,
  start: (shape: MatrixShape) => EntryVisitor,
): Promise<void> {
  const { text } = await decodeText(file, { chosen: encoding });
  checkLineLengths(file.name, text);
  const refuse = (reason: string, line?: number): Refusal => new Refusal(file.name, reason, { line });
  const [, storage, field, listed = 'general'] =
    BANNER.exec(text.slice(0, 400).replaceAll('\t', ' '))?.map((word) => word?.toLowerCase()) ?? [];
  if (!storage) throw refuse('The file does not start like "%%MatrixMarket matrix coordinate real general".', 1);
  if (field === 'complex') throw refuse('The matrix is complex, and Sonde needs real numbers.', 1);
  const symmetry = (listed === 'hermitian' ? 'symmetric' : listed) as MatrixShape['symmetry'];
  const dense = storage === 'array';

  let body: { shape: MatrixShape; visit: EntryVisitor; promised: number } | undefined;
  let count = 0;
  const firstRow = (column: number): number =>
    symmetry === 'general' ? 0 : symmetry === 'symmetric' ? column : column + 1;
  const next = { row: firstRow(0), column: 0 };

  function readSize(words: readonly string[], line: number): NonNullable<typeof body> {
    const [height, width, entries] = words.map(Number);
    const valid = words.length === (dense ? 2 : 3) && words.every((word) => /^\d+$/.test(word));
    if (!valid || (symmetry !== 'general' && height !== width))
      throw refuse(`${quote(words.join(' '))} is not the size of such a matrix.`, line);
    const shape = { height, width, symmetry, line };
    const triangle = (height * (symmetry === 'symmetric' ? height + 1 : height - 1)) / 2;
    return {
      shape,
      visit: start(shape),
      promised: !dense ? entries : symmetry === 'general' ? height * width : triangle,
    };
  }

  function position(word: string | undefined, size: number, line: number): number {
    const index = Number(word);
    if (Number.isInteger(index) && index >= 1 && index <= size) return index - 1;
    throw refuse(
      word === undefined ? 'The entry is truncated.' : `${quote(word)} is not a position from 1 to ${size}.`,
      line,
    );
  }

  splitRows(text, { quoted: false }, (words, line) => {
    if (words.length === 0 || words[0][0] === '%') return;
    if (!body) return void (body = readSize(words, line));
    const { shape, visit, promised } = body;
    if ((count += dense ? words.length : 1) > promised)
      throw refuse(`The size line promises only ${formatCount(promised, 'entry', 'entries')}.`, line);
    if (!dense) {
      if (field !== 'pattern' && words.length < 3)
        throw refuse('The entry has no value, so the file may be truncated.', line);
      return visit(position(words[0], shape.height, line), position(words[1], shape.width, line), words[2], line);
    }
    for (const word of words) {
      if (Number(word) !== 0) visit(next.row, next.column, word, line);
      if (++next.row === shape.height) next.row = firstRow(++next.column);
    }
  });
  if (!body) throw refuse('The file is truncated: it has no size line.');
  if (count < body.promised)
    throw refuse(
      `The file is truncated: it has ${count} of its ${formatCount(body.promised, 'entry', 'entries')}. Export it again.`,
    );
}
