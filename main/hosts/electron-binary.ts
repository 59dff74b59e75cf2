import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { distPath } from '../paths';

export const electronPackage = distPath('..', 'node_modules', 'electron');

/** The binary's path, if it has been downloaded. Importing the package to ask would start the download. */
export function installedElectron(folder = electronPackage): string | undefined {
  const record = join(folder, 'path.txt');
  const binary = existsSync(record) && join(folder, 'dist', readFileSync(record, 'utf8'));
  return binary && existsSync(binary) ? binary : undefined;
}

/** Runs Electron's own installer, which prints its progress and its error. It uses a proxy only when told to. */
export function downloadElectron(folder: string, env: NodeJS.ProcessEnv): void {
  const proxy = env.https_proxy || env.HTTPS_PROXY || env.npm_config_https_proxy || env.npm_config_proxy;
  spawnSync(process.execPath, [join(folder, 'install.js')], {
    stdio: ['ignore', 2, 2],
    env: { ...env, ELECTRON_GET_USE_PROXY: 'true', https_proxy: proxy },
  });
}
