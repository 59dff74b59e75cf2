import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { distPath } from '../../main/paths';
import { packages } from '../../package-lock.json';

test('every bundled package is a dependency, which `npm audit --omit=dev` checks', () => {
  const notices = ['notices/main.md', 'renderer/notices.md'].map((file) => readFileSync(distPath(file), 'utf8'));
  const bundled = [...notices.join('\n').matchAll(/^## (\S+) - (\d\S+)/gm)].map(
    ([, name, version]) => `${name}@${version}`,
  );
  const audited = Object.entries(packages)
    .filter(([, { dev }]) => !dev)
    .map(([path, { version }]) => `${path.split('node_modules/').at(-1)}@${version}`);
  expect(bundled.length).toBeGreaterThan(20);
  expect(bundled.filter((name) => !audited.includes(name))).toEqual([]);
});
