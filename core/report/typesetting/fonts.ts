import { get_font_info } from '@myriaddreamin/typst-ts-web-compiler';
import { fontFamilies, fontFile, type FontFamily } from './font-files';

export type ReadFile = (name: string) => Uint8Array;

/** Knows which family has which character. A font is opened only when those before it have left a character over. */
export class FontCatalogue {
  private readonly coverages = new Map<FontFamily, Uint8Array>();

  constructor(private readonly read: ReadFile) {}

  familyOf(codePoint: number): FontFamily | undefined {
    return fontFamilies.find((family) => this.coverageOf(family)[codePoint]);
  }

  private coverageOf(family: FontFamily): Uint8Array {
    let covered = this.coverages.get(family);
    if (covered) return covered;
    // Typst gives the lengths of runs of code points, by turns absent and present.
    const runs: number[] = get_font_info(this.read(fontFile(family.files[0]))).info[0].coverage;
    covered = new Uint8Array(runs.reduce((total, run) => total + run, 0));
    for (let run = 0, start = 0; run < runs.length; start += runs[run++]) {
      covered.fill(run % 2, start, start + runs[run]);
    }
    this.coverages.set(family, covered);
    return covered;
  }
}
