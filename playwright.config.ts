import { defineConfig } from '@playwright/test';
import type { HostOption } from './test/journeys/fixtures';
import { onPath } from './test/journeys/hosts/on-path';

/** SONDE_CHROMIUM, or a Chromium on the PATH. Failing both, Playwright uses its own. */
const chromium = process.env.SONDE_CHROMIUM ?? onPath('chromium');

export default defineConfig<HostOption>({
  testDir: 'test/journeys',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1280, height: 720 },
    actionTimeout: 20_000,
    launchOptions: { executablePath: chromium, args: ['--disable-quic'] },
  },
  projects: [
    { name: 'browser', testIgnore: 'firefox.spec.ts', use: { host: 'browser' } },
    { name: 'electron', testIgnore: 'firefox.spec.ts', use: { host: 'electron' } },
    { name: 'firefox', testMatch: 'firefox.spec.ts' },
  ],
});
