import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { createBirpc } from 'birpc';
import { expect, onTestFinished, test } from 'vitest';
import WebSocket from 'ws';
import { createClient } from '../../../core/client/client';
import { decode, encode } from '../../../core/codec';
import type { ProjectState } from '../../../core/contract/protocol';
import { startWebHost } from '../../../main/hosts/web/server';
import { savedProject } from '../service/store/support';
import { scratchFile } from '../../support/scratch';
import { startService } from '../../support/service';

async function serve() {
  const started = await startService({ paths: 'chosen' });
  const web = await startWebHost(started.host, 0);
  onTestFinished(() => web.close());
  const { port, pathname: base } = new URL(web.url);
  const statusOf = async (path: string, headers = {}) => {
    const [response] = await once(get({ host: '127.0.0.1', port, path, headers, agent: false }), 'response');
    return response.resume().statusCode;
  };
  const post = async (action: string, name: string, body: BodyInit = '') =>
    (await (await fetch(`${web.url}files/${action}?${new URLSearchParams({ name })}`, { method: 'POST', body })).json())
      .value;
  return { ...started, ...web, port, base, statusOf, post };
}

async function openWindow(url: string) {
  const socket = new WebSocket(`${url}service`);
  const seen: { project?: ProjectState } = {};
  const client = createClient(
    (events) =>
      createBirpc(events, {
        post: (message) => socket.send(encode(message)),
        on: (receive) => socket.on('message', (bytes) => receive(decode(bytes))),
      }),
    () => crypto.randomUUID(),
    { onProject: (project) => (seen.project = project) },
  );
  await once(socket, 'message');
  return { ...client, socket, seen };
}

test('the page needs the token, its own Host and its own Origin', async () => {
  const { statusOf, base, port } = await serve();
  expect(await statusOf(base)).toBe(200);
  expect(await statusOf(base, { host: `localhost:${port}` })).toBe(200);
  for (const path of ['/', '/index.html', `/x${base.slice(2)}x`, '/files/download?id=1'])
    expect(await statusOf(path)).toBe(403);
  expect(await statusOf(base, { host: `elsewhere.example:${port}` })).toBe(403);
  for (const origin of ['http://elsewhere.example', 'null', 'http://127.0.0.1:1'])
    expect(await statusOf(base, { origin })).toBe(403);
});

test('so does the socket', async () => {
  const { url, port } = await serve();
  const attempts = [
    () => new WebSocket(`ws://127.0.0.1:${port}/service`),
    () => new WebSocket(`${url}service`, { origin: 'http://elsewhere.example' }),
    () => new WebSocket(`${url}service`, { headers: { host: `elsewhere.example:${port}` } }),
  ];
  for (const attempt of attempts) await expect(once(attempt(), 'open')).rejects.toThrow('403');
});

test('only the built page is served, under a policy that allows no other host', async () => {
  const { statusOf, base, url } = await serve();
  for (const path of ['../cli.js', '..%2fcli.js', '%2e%2e/%2e%2e/package.json', '%', '%00', 'files/download?id=..']) {
    expect(await statusOf(base + path)).toBe(404);
  }
  const policy = (await fetch(url)).headers.get('content-security-policy');
  expect(policy).toContain("default-src 'none'");
  expect(policy).not.toMatch(/\*|https?:|'unsafe-eval'/);
});

test('a range of bytes, however odd, is answered with the whole file', async () => {
  const { statusOf, base } = await serve();
  for (const range of ['bytes=9-2', 'bytes=-5', 'bytes=0-1,4-5', 'lines'])
    expect(await statusOf(base, { range })).toBe(200);
});

test('the launch address works once', async () => {
  const { launchUrl, url } = await serve();
  expect((await fetch(launchUrl)).url).toBe(url);
  expect((await fetch(launchUrl)).status).toBe(403);
});

test('a path that the analyst did not choose is neither read nor written', async () => {
  const { url, post, folder } = await serve();
  const { service } = await openWindow(url);
  const { path: uploaded } = await post('upload', '../../edges.csv', 'a,b\nb,c\n');
  await service.data.import({ file: uploaded });
  const outside = scratchFile('private.csv', 'id\na\n');
  const project = await savedProject(0);
  const target = join(folder, 'written');
  const refused = await Promise.allSettled([
    service.data.import({ file: outside }),
    service.data.preview({ file: outside }),
    service.data.import({ file: uploaded, nodes: outside }),
    service.plan.loadPrior({ file: outside }),
    service.project.open({ path: project }),
    service.project.saveAs({ path: target }),
    service.project.saveCopy({ path: target }),
    service.project.writeFile({ path: target, content: 'x' }),
    service.project.writeFile({ path: join(uploaded, '..', 'other'), content: 'x' }),
  ]);
  for (const outcome of refused)
    expect(outcome).toMatchObject({ reason: { message: expect.stringContaining('not a file that you chose') } });
  expect(existsSync(target)).toBe(false);
});

test('an uploaded project is worked on in the projects folder, and comes back as a download', async () => {
  const { url, post, folder } = await serve();
  const { service, seen } = await openWindow(url);
  await service.project.open(await post('upload', 'mine.sonde', readFileSync(await savedProject(2))));
  expect(seen.project!.path).toBe(join(folder, 'Test.sonde'));

  const { path, id } = await post('reserve', 'Zürich.sonde');
  await service.project.saveCopy({ path });
  const response = await fetch(`${url}files/download?id=${id}`);
  expect(response.headers.get('content-disposition')).toContain('Z%C3%BCrich.sonde');
  expect(Buffer.from(await response.arrayBuffer())).toEqual(readFileSync(path));
});

test('a window that connects anew finds the work, and nonsense on one socket harms no other', async () => {
  const { url } = await serve();
  const first = await openWindow(url);
  await first.service.project.openExample({ id: 'karate' });
  await first.service.project.rename({ name: 'Kept' });
  first.socket.send(Buffer.from([0xbf, 0x00]));
  await once(first.socket, 'close');
  expect((await openWindow(url)).seen.project).toMatchObject({
    undo: 'rename the project',
    document: { name: 'Kept' },
  });
});
