import { formatCount } from '../numbers';
import { SondeError, type Remedies } from '../errors';
import { limits } from './limits';
import { describeLines, describeWaysOut, type Notice, type WayOut } from './report';

const LISTED_LINES = 12;

/** The lines that share a fault: the first few, and the count. */
export class Lines {
  readonly lines: number[] = [];
  lineCount = 0;

  constructor(readonly most = LISTED_LINES) {}

  /** Line 0 stands for a format that has no lines to give. */
  add(line: number): void {
    this.lineCount++;
    if (line > 0 && this.lines.length < this.most && this.lines.at(-1) !== line) this.lines.push(line);
  }

  static of(lines: Iterable<number>, most?: number): Lines {
    const list = new Lines(most);
    for (const line of lines) list.add(line);
    return list;
  }
}

export interface Circumstances {
  readonly line?: number;
  /** All the lines with this fault, when there may be more than the one named. */
  readonly all?: Lines;
  readonly waysOut?: readonly WayOut[];
  readonly bad?: Remedies['bad'];
  readonly code?: 'invalid-input' | 'too-large';
}

/** A file that cannot be read as it is. The message gives the ways out as flags; a window offers them as buttons. */
export class Refusal extends SondeError {
  /** The message without its ways out. */
  readonly problem: string;
  readonly waysOut: readonly WayOut[];

  constructor(
    readonly file: string,
    readonly reason: string,
    readonly circumstances: Circumstances = {},
  ) {
    const { line, all, bad, waysOut = [], code = 'invalid-input' } = circumstances;
    const where = all?.lines.length ? ` (${describeLines(all)})` : '';
    const count = bad
      ? `In all, ${formatCount(all?.lineCount ?? 0, 'row')} cannot be read`
      : `This happens ${formatCount(all?.lineCount ?? 0, 'time')}`;
    const others = all && all.lineCount > 1 ? ` ${count}${where}.` : '';
    const problem = `${file}${line ? `, line ${line}` : ''}: ${reason}${others}`;
    super(code, problem + describeWaysOut(waysOut), { problem, waysOut, bad });
    this.problem = problem;
    this.waysOut = waysOut;
  }
}

export function tooLarge(file: string, what: string, line?: number): Refusal {
  return new Refusal(file, `${what}, which is past Sonde's limit. Import a part of it.`, { line, code: 'too-large' });
}

export function checkFileSize(name: string, size: number): void {
  if (size > limits.bytes) throw tooLarge(name, `The file holds more than ${limits.bytes / 1e6} MB`);
}

/** Collects the notices about one file. A notice about an empty list of lines is not recorded. */
export class Notices {
  constructor(
    readonly file: string,
    readonly list: Notice[] = [],
  ) {}

  warn(text: string, lines?: Lines, waysOut?: readonly WayOut[]): void {
    this.add('warning', text, lines, waysOut);
  }

  note(text: string, lines?: Lines, waysOut?: readonly WayOut[]): void {
    this.add('note', text, lines, waysOut);
  }

  private add(level: Notice['level'], text: string, at?: Lines, waysOut?: readonly WayOut[]): void {
    if (at?.lineCount === 0) return;
    const lines = at?.lines.toSorted((a, b) => a - b) ?? [];
    const lineCount = at && lines.length === at.most ? at.lineCount : lines.length;
    this.list.push({ level, file: this.file, text, lines, lineCount, ...(waysOut && { waysOut }) });
  }
}
