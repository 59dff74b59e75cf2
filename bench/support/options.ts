import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { distPath } from '../../main/paths';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    shared: { type: 'string', default: '../shared' },
    runs: { type: 'string', default: '3' },
    python: { type: 'string', default: 'python3' },
    cli: { type: 'string', default: distPath('cli.js') },
    processor: { type: 'boolean', default: false },
    full: { type: 'boolean', default: false },
  },
});

export const options = {
  /** The folder with `data/` and `reference/`. */
  shared: resolve(values.shared),
  /** A time is the median of this many runs. */
  runs: Number(values.runs),
  /** A Python with NumPy and SciPy. */
  python: values.python,
  /** The command line to time, which may be that of another build. */
  cli: resolve(values.cli),
  /** Times are of the processor, over all threads, and so vary less on a busy machine. */
  processor: values.processor,
  /** Runs the peers to the end even where that takes many minutes. */
  full: values.full,
};

/** Whether the case was named on the command line. Naming none means all. */
export function isWanted(name: string): boolean {
  return positionals.length === 0 || positionals.includes(name);
}

/** The entries that were named, or all of them if none was, so that two lists can be narrowed apart. */
export function wantedAmong<Value>(entries: Record<string, Value>): [string, Value][] {
  const named = Object.entries(entries).filter(([name]) => positionals.includes(name));
  return named.length > 0 ? named : Object.entries(entries);
}
