import type { Page } from '@playwright/test';

export interface HostSetup {
  folder: string;
  watch(page: Page, origin: string): void;
}

export interface RunningHost {
  page: Page;
  choose(path: string, trigger: () => Promise<unknown>): Promise<void>;
  saved(trigger: () => Promise<unknown>): Promise<string>;
  stop(signal: 'SIGTERM' | 'SIGKILL'): Promise<void>;
}
