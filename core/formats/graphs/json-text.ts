import { cleanText, lineAt } from '../bytes';
import { limits } from '../limits';
import { Refusal, tooLarge } from '../problems';

export interface ParsedJson {
  readonly value: unknown;
  /** The line on which each item starts, for the arrays near the top, by their key ('' for the top itself). */
  readonly itemLines: ReadonlyMap<string, readonly number[]>;
}

/** JSON.parse, after a pass that finds lines and depth, and quotes what it would spoil: long ids and Python's NaN. */
export function parseJson(file: string, text: string): ParsedJson {
  const itemLines = new Map<string, number[]>();
  const open: (number[] | undefined)[] = [];
  const pieces: string[] = [];
  const spoiled = /-?\d{16,}(?![\d.eE])|NaN|-?Infinity/y;
  let copied = 0;
  let line = 1;
  let keyStart = 0;
  let keyEnd = 0;
  let valueDue = true;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '\n') line++;
    else if (character === ',' || character === ':') valueDue = true;
    else if (character === '}' || character === ']') open.pop();
    else if (character !== ' ' && character !== '\t') {
      if (valueDue) open[open.length - 1]?.push(line);
      if (character === '"') {
        keyStart = at + 1;
        keyEnd = at = endOfString(text, at);
      } else if (character === '{' || character === '[') {
        const key =
          character === '[' && open.length < 3 && !open.some(Boolean) ? text.slice(keyStart, keyEnd) : undefined;
        if (key !== undefined) itemLines.set(key, []);
        if (open.push(key === undefined ? undefined : itemLines.get(key)) > limits.nesting)
          throw tooLarge(file, `Values are nested more than ${limits.nesting} deep`, line);
      } else if (valueDue && ((spoiled.lastIndex = at), spoiled.test(text))) {
        pieces.push(text.slice(copied, at), `"${text.slice(at, spoiled.lastIndex)}"`);
        copied = spoiled.lastIndex;
      }
      valueDue = character === '[';
    }
  }
  const quoted = pieces.join('') + text.slice(copied);
  try {
    return { value: JSON.parse(quoted), itemLines };
  } catch (error) {
    const { message } = error as Error;
    const position = Number(/at position (\d+)/.exec(message)?.[1]);
    if (/end of JSON/.test(message) || position >= quoted.trimEnd().length) {
      throw new Refusal(file, 'The file is truncated: it ends in the middle of the JSON. Export it again.', { line });
    }
    const fault = message.replace(/ in JSON at position.*| is not valid JSON/, '').replace(/\s+/g, ' ');
    throw new Refusal(file, `The JSON is not valid: ${fault}.`, {
      line: position >= 0 ? lineAt(quoted, position) : undefined,
    });
  }
}

function endOfString(text: string, start: number): number {
  let at = start + 1;
  while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
  return at;
}

export type Fields = Record<string, unknown>;

export function isRecord(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function textOf(value: unknown): string {
  if (typeof value === 'string') return cleanText(value);
  return value === null || value === undefined ? '' : JSON.stringify(value);
}
