import { randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export type Verdict = { admitted: string } | { redirect: string } | { refused: string };

/**
 * Decides who may talk to the server. The token is the first segment of every path, so it survives a reload and, unlike
 * a cookie, is not shown to other servers on this machine. The Host check stops DNS rebinding, and the Origin check
 * stops other pages in the same browser.
 */
export class Gate {
  readonly token = newSecret();
  /** Stands in for the token on the browser's command line, which other users can read. It works once. */
  launchCode: string | undefined = newSecret();

  /** `admitted` is the path and query that follow the token. */
  check({ headers, socket, url = '' }: IncomingMessage): Verdict {
    const hosts = ['127.0.0.1', 'localhost'].map((name) => `${name}:${socket.localPort}`);
    if (!hosts.includes(headers.host ?? '')) return { refused: 'This server answers only to its own address.' };
    if (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) {
      return { refused: 'This server answers only to its own page.' };
    }
    const [, secret = '', rest = ''] = /^\/([^/?]*)(.*)$/.exec(url) ?? [];
    if (matches(secret, this.token)) return rest.startsWith('/') ? { admitted: rest } : { redirect: `/${this.token}/` };
    if (this.launchCode && matches(secret, this.launchCode)) {
      this.launchCode = undefined;
      return { redirect: `/${this.token}/` };
    }
    return { refused: 'Open the whole address that "sonde serve" printed. It changes each time Sonde starts.' };
  }
}

function newSecret(): string {
  return randomBytes(18).toString('base64url');
}

function matches(given: string, secret: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}
