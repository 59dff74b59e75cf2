import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import sirv from 'sirv';
import { WebSocketServer, type WebSocket } from 'ws';
import { SondeError } from '../../../core/contract';
import { attempt } from '../../../core/result';
import { systemCode } from '../../file-error';
import { distPath } from '../../paths';
import type { SondeService } from '../../service';
import { serveChannel } from '../channel';
import { securityHeaders } from '../security-headers';
import { Gate } from './gate';
import { Transfers } from './transfers';

/** The browser keeps preferences such as the theme for each port, so the same one is tried first on every run. */
const USUAL_PORT = 7463;

export interface WebHost {
  /** With the token. */
  readonly url: string;
  /** Leads to `url`, once. */
  readonly launchUrl: string;
  close(): Promise<void>;
}

/** Serves the workbench to a browser on this machine. */
export async function startWebHost(service: SondeService, port?: number): Promise<WebHost> {
  const server = createServer({ requestTimeout: 0 });
  await listen(server, port);
  const gate = new Gate();
  const transfers = new Transfers(service);
  const pages = sirv(distPath('renderer'), { dev: true });
  const sockets = new WebSocketServer({ noServer: true });

  server.on('request', (request, response) => {
    const verdict = gate.check(request);
    if ('refused' in verdict) return response.writeHead(403, { 'Content-Type': 'text/plain' }).end(verdict.refused);
    response.setHeaders(new Map(Object.entries(securityHeaders(`ws://${request.headers.host}`))));
    if ('redirect' in verdict) return response.writeHead(303, { Location: verdict.redirect }).end();
    request.url = verdict.admitted;
    // A server may ignore ranges. The page needs none, and sirv throws on one that runs backwards.
    delete request.headers.range;
    if (request.url.startsWith('/files/')) transfer(transfers, request, response).catch(() => response.destroy());
    else pages(request, response);
  });

  server.on('upgrade', (request, socket, head) => {
    const verdict = gate.check(request);
    if ('admitted' in verdict && verdict.admitted === '/service') {
      sockets.handleUpgrade(request, socket, head, (client) => serveSocket(service, client));
    } else {
      socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n');
    }
  });

  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/${gate.token}/`,
    launchUrl: `${origin}/${gate.launchCode}`,
    async close() {
      sockets.clients.forEach((client) => client.terminate());
      server.close().closeAllConnections();
      await transfers.close();
    },
  };
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? USUAL_PORT, '127.0.0.1'), 'listening');
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    const cause = systemCode(error) === 'EADDRINUSE' ? 'another program is using it' : 'the system does not allow it';
    throw new SondeError('io', `Cannot listen on port ${port}: ${cause}. Choose another, or leave out --port.`);
  }
}

async function transfer(transfers: Transfers, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { pathname, searchParams } = new URL(request.url!, 'http://127.0.0.1');
  const name = searchParams.get('name') ?? '';
  const reply = async (work: () => Promise<unknown>): Promise<void> => {
    const result = await attempt(work);
    response.writeHead(200, { 'Content-Type': 'application/json' }).end(JSON.stringify(result));
  };
  switch (`${request.method} ${pathname}`) {
    case 'POST /files/upload':
      return reply(() => transfers.upload(name, request));
    case 'POST /files/reserve':
      return reply(() => transfers.reserve(name));
    case 'GET /files/download':
      return transfers.download(searchParams.get('id') ?? '', response);
    default:
      response.writeHead(404).end();
  }
}

function serveSocket(service: SondeService, socket: WebSocket): void {
  socket.on('error', () => socket.terminate());
  serveChannel(service, {
    send: (bytes) => socket.send(bytes),
    onMessage: (listener) => socket.on('message', (bytes) => listener(bytes as Buffer)),
    onClose: (listener) => socket.on('close', listener),
    close: () => socket.close(),
  });
}
