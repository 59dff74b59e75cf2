import { setTimeout as delay } from 'node:timers/promises';
import { createBirpc, type BirpcReturn } from 'birpc';
import type { MessagePortMain, UtilityProcess } from 'electron';
import { distPath } from '../../paths';
import type { ElectronApi } from './api';
import type { DesktopStatus, ServiceControl, ServiceNews } from './service-messages';

/** A process that dies this often within a minute is not started again. */
const MOST_DEATHS = 3;
const CLOSING_MS = 5000;

export interface ServiceListeners {
  onStatus(status: DesktopStatus): void;
  onDeath(restarted: boolean): void;
}

/** Keeps the service's process running. A new one reopens the project, which has every confirmed edit. */
export class ServiceProcess {
  private child!: UtilityProcess;
  private control!: BirpcReturn<ServiceControl, ServiceNews>;
  private projectPath?: string;
  private deaths: number[] = [];
  private stopping = false;

  constructor(
    private readonly electron: ElectronApi,
    private readonly listeners: ServiceListeners,
  ) {
    this.start();
  }

  allow(path: string, use: 'read' | 'write'): Promise<void> {
    return this.control.allow(path, use);
  }

  /** The window's end of a new line to the service. The main process sees nothing of what passes on it. */
  openPort(): MessagePortMain {
    const { port1, port2 } = new this.electron.MessageChannelMain();
    this.child.postMessage(null, [port1]);
    return port2;
  }

  async stop(): Promise<void> {
    this.stopping = true;
    await Promise.race([this.control.close().catch(() => {}), delay(CLOSING_MS, undefined, { ref: false })]);
    this.child.kill();
  }

  private start(): void {
    const child = this.electron.utilityProcess.fork(distPath('electron-service.js'), [], {
      serviceName: 'Sonde service',
    });
    const news: ServiceNews = {
      status: (status) => {
        this.projectPath = status.project?.path;
        this.listeners.onStatus(status);
      },
    };
    this.child = child;
    this.control = createBirpc<ServiceControl, ServiceNews>(news, {
      post: (message) => child.postMessage(message),
      on: (receive) => child.on('message', receive),
      timeout: -1,
    });
    child.once('exit', () => this.restart());
    // If the project cannot be opened, the window shows the start page with its recent projects.
    if (this.projectPath) this.control.reopen(this.projectPath).catch(() => {});
  }

  private restart(): void {
    this.control.$close();
    if (this.stopping) return;
    this.deaths = [...this.deaths.filter((time) => Date.now() - time < 60_000), Date.now()];
    const again = this.deaths.length < MOST_DEATHS;
    if (again) this.start();
    this.listeners.onDeath(again);
  }
}
