import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { extractAll } from '@electron/asar';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { expect, test } from 'vitest';
import { scratchFile, scratchFolder } from '../support/scratch';
import { expectWorking, root, run } from './installed';

/** Stands in for the Electron binary: the marker by which its fuses are found, version 1, and eight unset fuses. */
const placeholder = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX\x01\x08????????';

test.runIf(process.platform === 'linux')('app.asar holds a whole, working Sonde, and the fuses are set', async () => {
  const [electron, output, app] = [scratchFolder(), scratchFolder(), scratchFolder()];
  scratchFile('electron', placeholder, electron);
  run(
    'npx',
    ['electron-builder', '--linux', '--dir', `-c.electronDist=${electron}`, `-c.directories.output=${output}`],
    root,
  );
  const unpacked = join(output, process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`);

  const wire = await getCurrentFuseWire(join(unpacked, 'sonde-desktop'));
  const fuse = (name: keyof typeof FuseV1Options) => String.fromCharCode(wire[FuseV1Options[name]]);
  expect([
    fuse('RunAsNode'),
    fuse('EnableNodeOptionsEnvironmentVariable'),
    fuse('EnableNodeCliInspectArguments'),
  ]).toEqual(['0', '0', '0']);
  expect([fuse('OnlyLoadAppFromAsar'), fuse('EnableEmbeddedAsarIntegrityValidation')]).toEqual(['1', '1']);

  extractAll(join(unpacked, 'resources', 'app.asar'), app);
  const { main } = JSON.parse(readFileSync(join(app, 'package.json'), 'utf8'));
  const needed = [
    main,
    'dist/preload.cjs',
    'dist/electron-service.js',
    'dist/icon.png',
    'dist/examples/karate.sonde',
    'dist/notices/main.md',
    'LICENSE',
  ];
  expect(needed.filter((file) => !existsSync(join(app, file)))).toEqual([]);
  expect(existsSync(join(app, 'node_modules'))).toBe(false);
  await expectWorking(process.execPath, [join(app, 'dist', 'cli.js')]);
});
