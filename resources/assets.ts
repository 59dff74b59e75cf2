import { COMPILER_FILE, fontFamilies, fontFile } from '../core/report/typesetting/font-files';

const fonts = fontFamilies.flatMap(({ files }) => files);

/** Files that the build copies from installed packages: the path under dist/, and the path under node_modules/. */
export const assets: Record<string, string> = {
  [`report/${COMPILER_FILE}`]: '@myriaddreamin/typst-ts-web-compiler/pkg/typst_ts_web_compiler_bg.wasm',
  ...Object.fromEntries(fonts.map((path) => [`report/${fontFile(path)}`, `@expo-google-fonts/${path}`])),
};
