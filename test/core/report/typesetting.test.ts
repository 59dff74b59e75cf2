import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { figure, paragraph, prose, table } from '../../../core/report/blocks';
import { Typesetter } from '../../../core/report/typesetting/typesetter';
import { inSentence, inTable } from '../../../core/report/wording';
import { distPath } from '../../../main/paths';
import { scratchFile } from '../../support/scratch';
import { pagesOf, poppler, proseOf, rowsOf, withoutPoppler } from './poppler';

async function typeset(blocks, more = {}) {
  const files: string[] = [];
  const typesetter = new Typesetter((name) => (files.push(name), readFileSync(distPath('report', name))));
  const { bytes, warnings } = await typesetter.typeset({
    ...{ title: 'Title', subtitle: 'Subtitle', author: '', paper: 'a4', date: { year: 2020, month: 2, day: 29 } },
    ...{ opening: [], chapters: [{ title: 'Contents under test', blocks }], appendices: [], ...more },
  });
  return { path: scratchFile('report.pdf', bytes), bytes, warnings, files };
}

const listOf = (names) =>
  table('Names', names, [
    { title: 'Name', cell: inTable },
    { title: 'Rank', numeric: true, cell: (_, at) => String(at + 1) },
  ]);

function labelled(names) {
  const escaped = names.map((name) => name.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`));
  const lines = escaped.map((name, at) => `<text x="5" y="${20 * at + 15}" font-family="Noto Sans">${name}</text>`);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="${20 * names.length + 5}">${lines.join('')}</svg>`;
  return figure('Labels', { svg, width: 1 });
}

test('a report in Latin letters opens no large font, fetches nothing, and is the same each time', async () => {
  const fetch = vi.spyOn(globalThis, 'fetch').mockRejectedValue(new Error('offline'));
  onTestFinished(() => fetch.mockRestore());
  const blocks = [paragraph(prose`Größe ≈ 3 − σ × $sigma^2$`)];
  const [first, second] = [await typeset(blocks), await typeset(blocks)];
  expect(first.files.filter((name) => /SC|KR/.test(name))).toEqual([]);
  expect(fetch).not.toHaveBeenCalled();
  expect(Buffer.compare(first.bytes, second.bytes)).toBe(0);
});

describe.skipIf(withoutPoppler)('read back with poppler', () => {
  const scripts = [
    'Nguyễn Łódź',
    'Αθήνα',
    'ירושלים',
    'ลาดยาว',
    'თბილისი',
    'አዲስ',
    'Москва',
    'القاهرة الجديدة',
    'إسلام آباد',
    '東京駅',
    '臺灣',
    'ひらがな',
    '서울특별시',
  ];
  const markup = [
    '#panic("x")',
    '#import "@preview/a:1.0.0"',
    '$x^2$ *a* _b_ `c`',
    '<b>&amp;</b>',
    '\\ ] // --- ...',
    '=1+2',
    '__proto__',
  ];

  test.each([
    ['a table', listOf],
    ['a figure', labelled],
    ['a sentence', (names) => paragraph(...names.map((name) => prose`Take ${inSentence(name)} and${'\n'}`))],
  ])('names in every script, and markup, can be found in %s', async (_, block) => {
    const { path, warnings } = await typeset([block([...scripts, ...markup])]);
    const text = pagesOf(path)[1].replace(/ +/g, ' ');
    for (const name of [...scripts, ...markup]) expect(text).toContain(name);
    expect(warnings).toEqual([]);
  });

  test('characters without a glyph are reported, to the caller and on page one', async () => {
    const { path, warnings } = await typeset([
      listOf(['ok 😀', 'bell\u0007\u202E', 'half \uD800']),
      labelled(['ཀ\u0001']),
    ]);
    expect(warnings).toEqual([expect.stringContaining('U+0F40, U+D800, U+1F600')]);
    expect(proseOf(path)[0]).toContain('U+1F600');
    expect(proseOf(path)[1]).toContain('ok �');
  });

  test('very long names wrap within the margins, and lose nothing', async () => {
    const long = 'W0123456789'.repeat(25);
    const { path } = await typeset([paragraph(long), listOf([long, 'short'])], { title: long });
    const edges = [...poppler('pdftotext', '-bbox', path, '-').matchAll(/xMax="([\d.]+)"/g)].map((match) => +match[1]);
    expect(Math.max(...edges)).toBeLessThan(534);
    expect(proseOf(path)[1].replaceAll(' ', '').split(long)).toHaveLength(3);
  });

  test('a table breaks across numbered pages, with its header on each', async () => {
    const names = Array.from({ length: 600 }, (_, at) => `name${at}`);
    const pages = pagesOf((await typeset([listOf(names)])).path);
    const rows = pages.flatMap(rowsOf).filter(([name]) => /^name\d/.test(name));
    expect(rows).toEqual(names.map((name, at) => [name, String(at + 1)]));
    expect(pages.length).toBeGreaterThan(5);
    pages.forEach((page, at) => expect(page).toContain(`Page ${at + 1} of ${pages.length}`));
    for (const page of pages.slice(1)) expect(rowsOf(page)).toContainEqual(['Name', 'Rank']);
  });

  test.each([
    ['a4', '(A4)'],
    ['letter', '(letter)'],
  ])('a PDF on %s paper has its size, title, author and bookmarks', async (paper, size) => {
    const { path } = await typeset([paragraph('Text')], { paper, title: 'Отчёт <1>', author: 'A unit' });
    const info = poppler('pdfinfo', '-enc', 'UTF-8', path);
    for (const part of [size, 'Отчёт <1>', 'A unit']) expect(info).toContain(part);
    const outline = poppler('pdftohtml', '-xml', '-i', '-stdout', path);
    expect(outline).toMatch(/<item page="1">Summary<\/item>\s*<item page="2">1 Contents under test<\/item>/);
  });
});
