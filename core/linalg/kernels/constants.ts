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

// The steps of conjugate gradients find all that they need in the structure.
export const APPLY = 7;
export const ADVANCE = 8;
export const REDIRECT = 9;
export const ELIMINATE = 10;
export const SUBSTITUTE = 11;

// Passes over vectors, with their vectors | scalars. An absent w is all ones.

/** x = 0 */
export const CLEAR = 12;
/** from, to */
export const COPY = 13;
/** columns | block, lanes, places: see ./lanes.ts */
export const SCATTER = 14;
export const GATHER = 15;
/** x, w, product = w ∘ x */
export const WEIGH = 16;
/** x, w. Each run leaves its xᵀWx. */
export const SQUARES = 17;
/** x, y, and c, z for each step | a, b for each: x −= a c and y −= a z + b c */
export const REPLAY = 18;
/** d, q, c, z, and the new d and q | weight, gain: d − weight c² and q + weight c (gain c − 2z) */
export const DOWNDATE = 19;
/** d, q, v, gains | eligible bytes: q / (v + d), or −∞. Each run leaves its least eligible v + d. */
export const GAINS = 20;
/** scores, d, v: divides by (v + d)^⅝ */
export const DISCOUNT = 21;
/** c, w, falls | threshold: c² where it reaches that and w > 0, or −∞. Each run leaves their number. */
export const FALLS = 22;
/** values | peaks: the largest of each span */
export const PEAKS = 23;
/** x. Each run leaves how many of its entries are not 0. */
export const NON_ZEROS = 24;

/** The entries of one task, which fill a square of its scratch. */
export const VECTOR_RUN = 4096;
export const PEAK_SPAN = 32;

/** The words a node that minimum fill needs in each pool of lists beyond the pattern's indices, and in its other arrays. */
export const POOL_SLACK = 4;
export const ELIMINATION_WORDS = 18;

/** The most columns in a panel. */
export const PANEL_WIDTH = 64;
/** Zeros after a plane's last number. */
export const PLANE_PADDING = 4;
/** How many right-hand sides share one pass over the factor. */
export const BLOCK = 8;
