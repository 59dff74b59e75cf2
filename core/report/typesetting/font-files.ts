export interface FontFamily {
  readonly name: string;
  /** Each under @expo-google-fonts. The first is the regular weight. */
  readonly files: readonly string[];
  /** Loaded whatever the text is. */
  readonly always?: boolean;
  readonly cursive?: boolean;
}

/**
 * A character is set in the first family that has it. Arabic is set in Amiri: the Noto Arabic fonts draw a letter and
 * its dots as separate glyphs, and a name in them cannot be found by a search of the PDF.
 */
export const fontFamilies: readonly FontFamily[] = [
  {
    name: 'Noto Sans',
    files: ['noto-sans/400Regular/NotoSans_400Regular.ttf', 'noto-sans/600SemiBold/NotoSans_600SemiBold.ttf'],
    always: true,
  },
  { name: 'Amiri', files: ['amiri/400Regular/Amiri_400Regular.ttf'], cursive: true },
  ...['Hebrew', 'Thai', 'Lao', 'Khmer', 'Bengali', 'Tamil', 'Georgian', 'Armenian', 'Ethiopic'].map(notoSans),
  { name: 'Noto Sans Math', files: ['noto-sans-math/400Regular/NotoSansMath_400Regular.ttf'], always: true },
  ...['SC', 'KR'].map(notoSans),
];

function notoSans(script: string): FontFamily {
  const file = `noto-sans-${script.toLowerCase()}/400Regular/NotoSans${script}_400Regular.ttf`;
  return { name: `Noto Sans ${script}`, files: [file] };
}

/** The names under which the typesetter asks for its files. */
export const COMPILER_FILE = 'typst.wasm';

export function fontFile(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
