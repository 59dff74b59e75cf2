import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { importNetwork } from '../../../core/formats/import';
import { summarize } from '../../../core/graph/summary';
import { refusalOf } from './support';

const bytesOf = (name) => readFileSync(new URL(`../../fixtures/cases/${name}`, import.meta.url));
const cases = JSON.parse(bytesOf('expected.json').toString());
const plain = (name) => ({ name, bytes: bytesOf(name) });
const packed = (name) => ({ name: `${name}.gz`, bytes: gzipSync(bytesOf(name)) });

test.each(cases.filter(({ refused }) => !refused))('$file: $why', async (expected) => {
  for (const open of [plain, packed]) {
    const { network, report } = await importNetwork({
      graph: open(expected.file),
      nodes: expected.nodesFile && open(expected.nodesFile),
    });
    const { nodes, edges, components, totalWeight } = expected;
    expect(summarize(network.graph)).toMatchObject({
      nodes,
      edges,
      components,
      totalWeight: expect.closeTo(totalWeight, 9),
    });
    expect(network.ids).toEqual(expect.arrayContaining(expected.ids ?? []));
    if (expected.warns) expect(report.notices.map(({ level }) => level)).toContain('warning');
  }
});

test.each(cases.filter(({ refused }) => refused))('$file: $why', async ({ file, mentions }) => {
  for (const open of [plain, packed]) {
    const { message } = await refusalOf(importNetwork({ graph: open(file) }));
    expect(message).toContain(file);
    for (const fragment of mentions) expect(message.replace(file, '').toLowerCase()).toContain(fragment);
  }
});
