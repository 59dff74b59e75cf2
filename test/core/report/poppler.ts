import { execFileSync, spawnSync } from 'node:child_process';

/** Tests that read a PDF back are skipped on a machine without poppler. In CI they run, and fail, without it. */
export const withoutPoppler = process.env.CI !== 'true' && spawnSync('pdftotext', ['-v']).error !== undefined;

export function poppler(tool: string, ...args: string[]) {
  return execFileSync(tool, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'], maxBuffer: 2 ** 27 });
}

/** Each page's lines as they are laid out, without the marks that poppler puts round right-to-left text. */
export function pagesOf(path: string, mode: '-layout' | '-raw' = '-layout') {
  const text = poppler('pdftotext', mode, '-enc', 'UTF-8', path, '-').replace(/[\u202a-\u202e\u2068\u2069]/g, '');
  return text.split('\f').slice(0, -1);
}

/** Each page in reading order, on one line. */
export function proseOf(path: string) {
  return pagesOf(path, '-raw').map((page) => page.replace(/\s+/g, ' '));
}

/** The cells of every line that looks like a row of a table. */
export function rowsOf(page: string) {
  return page.split('\n').map((line) => line.trim().split(/\s{2,}/));
}

export function numberIn(text: string) {
  return Number(text.replace('−', '-').replace(/[,%]/g, ''));
}
