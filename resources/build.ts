import { copyFile, mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { distPath } from '../main/paths';
import { assets } from './assets';
import { writeExamples } from './examples';
import { packageFile } from './package-file';

for (const [target, source] of Object.entries(assets)) {
  await mkdir(dirname(distPath(target)), { recursive: true });
  await copyFile(packageFile(source), distPath(target));
}
await writeExamples(distPath('examples'));
