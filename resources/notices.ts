import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { assets } from './assets';
import { packageFile } from './package-file';

/** Packages of which something ships, though the bundler does not count it as code. */
const otherSources = ['@fontsource-variable/ibm-plex-sans', 'assemblyscript', 'graphology-generators'];

/** Vite lists the licences of the code that it bundles. This lists those of the fonts, binaries and data. */
export async function writeAssetNotices(path: string): Promise<void> {
  const copied = Object.values(assets).map((source) => /^(@[^/]+\/)?[^/]+/.exec(source)![0]);
  const sections = [...new Set([...copied, ...otherSources])].sort().map(noticeOf);
  mkdirSync(dirname(path), { recursive: true });
  await writeFile(path, ['# Licences of fonts, binaries and example data', ...sections].join('\n\n'));
}

function noticeOf(name: string): string {
  const { version, license } = JSON.parse(readFileSync(packageFile(`${name}/package.json`), 'utf8'));
  const texts = readdirSync(packageFile(name))
    .filter((file) => /^(licen[cs]e|notice)/i.test(file))
    .map((file) => readFileSync(packageFile(`${name}/${file}`), 'utf8').trim());
  return [`## ${name} - ${version} (${license})`, ...texts].join('\n\n');
}
