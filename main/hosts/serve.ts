import { SondeService } from '../service';
import { connectLocally } from '../service/local-client';
import { defaultHome } from '../service/recent';
import { namesProject } from '../service/store/log-format';
import { openBrowser } from './web/open-browser';
import { startWebHost, type WebHost } from './web/server';

export interface ServeOptions {
  /** A project or a graph file to open first. */
  file?: string;
  port?: number;
  open: boolean;
  onWarning(warning: string): void;
  onReady(url: string, home: string): void;
}

/** Runs the browser host until the process is asked to stop. */
export async function serveWorkbench({ file, port, open, onWarning, onReady }: ServeOptions): Promise<void> {
  const home = defaultHome();
  const service = new SondeService({ home, paths: 'chosen', threading: 'all' });
  let host: WebHost | undefined;
  try {
    host = await startWebHost(service, port);
    if (file !== undefined) (await openFile(service, file)).warnings.forEach(onWarning);
    const stopped = new Promise((stop) => ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach((name) => process.once(name, stop)));
    onReady(host.url, home);
    if (open) openBrowser(host.launchUrl);
    await stopped;
  } finally {
    await host?.close();
    await service.close();
  }
}

function openFile(service: SondeService, path: string): Promise<{ warnings: string[] }> {
  service.allow(path, 'read');
  const { project, data } = connectLocally(service).service;
  return namesProject(path) ? project.open({ path }) : data.import({ file: path });
}
