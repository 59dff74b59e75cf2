import { copyFile, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { distPath } from '../main/paths';
import { assets } from './assets';
import { writeExamples } from './examples';
import { writeAssetNotices } from './notices';
import { packageFile } from './package-file';

for (const [target, source] of Object.entries(assets)) {
  await mkdir(dirname(distPath(target)), { recursive: true });
  await copyFile(packageFile(source), distPath(target));
}
await writeExamples(distPath('examples'));
await copyFile(join(import.meta.dirname, 'icon.png'), distPath('icon.png'));
await writeAssetNotices(distPath('notices', 'assets.md'));
