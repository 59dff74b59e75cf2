import { startsAsComment } from './grid';

const SAMPLE_LENGTH = 4096;
const TUPLE = /^\[?\(([^()\n]*,[^()\n]*)\)[,\]]? *$/;
const ARROW = / (?:--?>?|<->|[–→]) /;

/**
 * Rewrites what R and Python print and people type, keeping the lines: `[1,] 0 1`, `('a', 'b')` and
 * `Ann Lee -> Bob Roy`. Any other text is left as it is.
 */
export function asPlainList(text: string): string {
  const end = text.length > SAMPLE_LENGTH ? text.lastIndexOf('\n', SAMPLE_LENGTH) : text.length;
  const lines = text
    .slice(0, Math.max(0, end))
    .split('\n')
    .filter((line) => line.trim() !== '' && !startsAsComment(line));
  if (lines.length < 2) return text;
  const eachLine = (pattern: RegExp): RegExp => new RegExp(pattern.source, 'gm');

  if (/^ +\[,1\]/.test(text) && text.split('[1,]').length === 2)
    return text
      .replace(/\[,(\d+)\]/g, '"V$1"')
      .replace(/\[(\d+),\]/g, '"$1"')
      .trimStart();
  if (lines.every((line) => TUPLE.test(line)))
    return text.replace(eachLine(TUPLE), (_, cells: string) => cells.replace(/'([^'"]*)'/g, '"$1"'));
  // Where each name is one word, the arrow is just a column, and a weight may follow.
  const hasSpacedNames = lines.some(
    (line) => line.search(ARROW) > line.indexOf(' ') || / [^\d\s]\S*$/.test(line.split(ARROW)[1] ?? ''),
  );
  if (hasSpacedNames && lines.every((line) => line.split(ARROW).length === 2 && !/[,;\t|]/.test(line)))
    return text.replace(eachLine(ARROW), '\t');
  return text;
}
