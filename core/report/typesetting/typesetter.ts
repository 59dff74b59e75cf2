import { initSync, TypstCompilerBuilder } from '@myriaddreamin/typst-ts-web-compiler';
import { notice, type Block, type Chapter, type ReportDocument } from '../blocks';
import { clipped } from '../wording';
import { COMPILER_FILE, fontFile } from './font-files';
import { FontCatalogue, type ReadFile } from './fonts';
import { describeMissing, Lettering } from './lettering';
import { layOutTable } from './table-layout';
import { template } from './template';

export interface Pdf {
  readonly bytes: Uint8Array;
  readonly warnings: string[];
}

const TEMPLATE_PATH = '/report.typ';
const FULL_DIAGNOSTICS = 3;

/**
 * Turns documents into PDFs with Typst. The compiler is given its own code and the fonts as bytes, has no fonts built
 * in, and gets neither a file system nor a package registry, so it has no way to reach the disk or the network.
 */
export class Typesetter {
  private readonly catalogue: FontCatalogue;

  constructor(private readonly read: ReadFile) {
    initSync({ module: read(COMPILER_FILE) });
    this.catalogue = new FontCatalogue(read);
  }

  async typeset(document: ReportDocument): Promise<Pdf> {
    const lettering = new Lettering(this.catalogue);
    const report = setDocument(document, lettering);
    const warnings = lettering.missing.size > 0 ? [describeMissing(lettering.missing)] : [];
    report.opening.push(...warnings.map((warning) => setBlock(notice('Missing glyphs', warning), lettering)));
    const { families } = lettering;

    const builder = new TypstCompilerBuilder();
    builder.set_dummy_access_model();
    for (const file of families.flatMap(({ files }) => files)) await builder.add_raw_font(this.read(fontFile(file)));
    const compiler = await builder.build();
    try {
      compiler.add_source(TEMPLATE_PATH, template);
      const input = JSON.stringify({ ...report, fonts: families.map(({ name }) => name) });
      const { result, diagnostics } = compiler.compile(TEMPLATE_PATH, [['report', input]], 'pdf', FULL_DIAGNOSTICS);
      if (!result) throw new Error(`The report could not be typeset: ${JSON.stringify(diagnostics)}`);
      return { bytes: result, warnings };
    } finally {
      compiler.free();
    }
  }
}

function setDocument(document: ReportDocument, lettering: Lettering): { opening: object[] } & Record<string, unknown> {
  const setChapter = ({ title, marks = [], blocks }: Chapter): object => ({
    title: lettering.text(title),
    marks,
    blocks: blocks.map((block) => setBlock(block, lettering)),
  });
  return {
    ...document,
    name: lettering.plain(document.title),
    signature: lettering.plain(document.author),
    title: lettering.text(document.title),
    subtitle: lettering.text(document.subtitle),
    author: lettering.text(document.author),
    footer: lettering.text(clipped(document.title, 80)),
    opening: document.opening.map((block) => setBlock(block, lettering)),
    illustration: document.illustration && setBlock(document.illustration, lettering),
    chapters: document.chapters.map(setChapter),
    appendices: document.appendices.map(setChapter),
  };
}

function setBlock(block: Block, lettering: Lettering): object {
  const text = lettering.text.bind(lettering);
  switch (block.kind) {
    case 'formula':
      return block;
    case 'references':
      return { ...block, items: block.items.map(text) };
    case 'key-figures':
      return {
        ...block,
        figures: block.figures.map(({ value, label }) => ({ value: lettering.plain(value), label: text(label) })),
      };
    case 'answers':
    case 'facts':
      return { ...block, entries: block.entries.map((entry) => entry.map(text)) };
    case 'figure':
      return {
        ...block,
        pictures: block.pictures.map(({ svg, width }) => ({ svg: lettering.svg(svg), width })),
        description: lettering.plain(block.caption),
        caption: text(block.caption),
      };
    case 'table':
      return {
        ...block,
        ...layOutTable(block),
        caption: text(block.caption),
        columns: block.columns.map((column) => ({ ...column, title: lettering.plain(column.title) })),
        rows: block.rows.map((row) => row.map(text)),
      };
    default:
      return { ...block, text: text(block.text) };
  }
}
