import { existsSync, readFileSync } from 'node:fs';
import { distPath } from '../paths';

export const electronPackage = distPath('..', 'node_modules', 'electron');

/** The binary's path, if it has been downloaded. Importing the package to ask would start the download. */
export function installedElectron(): string | undefined {
  const record = `${electronPackage}/path.txt`;
  const binary = existsSync(record) && `${electronPackage}/dist/${readFileSync(record, 'utf8')}`;
  return binary && existsSync(binary) ? binary : undefined;
}
