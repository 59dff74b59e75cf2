/** Files that the build copies from installed packages: the path under dist/, and the path under node_modules/. */
export const assets: Record<string, string> = {};
