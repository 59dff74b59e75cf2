import { readFile } from 'node:fs/promises';
import { extname, isAbsolute, join, relative } from 'node:path';
import { lookup } from 'mrmime';
import { distPath } from '../../paths';
import { securityHeaders } from '../security-headers';

export const SCHEME = 'sonde';
export const ORIGIN = `${SCHEME}://app`;

/** Answers the window's requests from the built renderer, and from nowhere else. */
export async function servePage({ url }: Pick<Request, 'url'>): Promise<Response> {
  const notFound = new Response(null, { status: 404 });
  if (!url.startsWith(`${ORIGIN}/`)) return notFound;
  try {
    const { pathname } = new URL(url);
    const root = distPath('renderer');
    const path = join(root, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
    const inside = relative(root, path);
    if (inside.startsWith('..') || isAbsolute(inside)) return notFound;
    const headers = { ...securityHeaders(), 'Content-Type': lookup(extname(path)) ?? 'application/octet-stream' };
    return new Response(new Uint8Array(await readFile(path)), { headers });
  } catch {
    return notFound;
  }
}
