import { createBirpc } from 'birpc';
import type { MessagePortMain, ParentPort } from 'electron';
import { SondeService } from '../../service';
import { connectLocally } from '../../service/local-client';
import { serveChannel } from '../channel';
import type { ServiceControl, ServiceNews } from './service-messages';

/** Runs the service in a utility process, where running out of memory cannot take the window down. */
export function hostService(parent: Pick<ParentPort, 'on' | 'postMessage'>, home: string): void {
  const service = new SondeService({ home, paths: 'chosen', threading: 'all' });
  const { project } = connectLocally(service).service;
  const control: ServiceControl = {
    allow: (path, use) => service.allow(path, use),
    async reopen(path) {
      service.allow(path, 'read');
      await project.open({ path });
    },
    close: () => service.close(),
  };
  const main = createBirpc<ServiceNews, ServiceControl>(control, {
    post: (message) => parent.postMessage(message),
    on: (receive) =>
      parent.on('message', ({ data, ports: [port] }) => (port ? serveWindow(service, port) : receive(data))),
    eventNames: ['status'],
  });

  let reported: string | undefined;
  async function report(): Promise<void> {
    const describe = (): { name: string; path: string } | undefined =>
      service.project && { name: service.project.document.name, path: service.project.path! };
    const current = JSON.stringify(describe() ?? null);
    if (current === reported) return;
    reported = current;
    const recent = await project.recent();
    await main.status({ project: describe(), recent });
  }
  service.connect({ opened: report, changed: report, working() {}, updated() {} });
}

function serveWindow(service: SondeService, port: MessagePortMain): void {
  serveChannel(service, {
    // A view would be cloned with the whole buffer behind it.
    send: (bytes) => port.postMessage(new Uint8Array(bytes)),
    onMessage: (listener) => port.on('message', ({ data }) => listener(data)),
    onClose: (listener) => port.on('close', listener),
    close: () => port.close(),
  });
  port.start();
}
