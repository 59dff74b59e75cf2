// The kinds of job, with their operands. Both the kernels and their caller import this file.

/** factor, –, –, tallest panel */
export const FACTOR = 0;
/** factor, tangent, the first panel without one, tallest panel */
export const TANGENT = 1;
/** factor, tangent or 0, the first panel without one, tallest panel */
export const INVERT = 2;
/** factor, x, reached panels or 0, 1 for a block */
export const FORWARD = 3;
/** factor, x, –, 1 for a block */
export const BACKWARD = 4;

// The two passes over a dense root: factor, inverse, the addresses that ./dense-root.ts lists.
export const PULL_ROOT = 5;
export const WEIGH_ROOT = 6;

// The three steps of conjugate gradients find all that they need in the structure.
export const APPLY = 7;
export const ADVANCE = 8;
export const REDIRECT = 9;

/** The most columns in a panel. */
export const PANEL_WIDTH = 64;
/** Zeros after a plane's last number. */
export const PLANE_PADDING = 4;
/** How many right-hand sides share one pass over the factor. */
export const BLOCK = 8;
