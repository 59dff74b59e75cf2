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
/** factor, x, the first panel of each task with room for their scales */
export const UPDATE = 5;
/** With a mesh as its structure: regions, 1 to go down to the leaves */
export const DISSECT = 6;

// The two passes over a dense root: factor, inverse, the addresses that ./dense-root.ts lists.
export const PULL_ROOT = 7;
export const WEIGH_ROOT = 8;

/** With the words that ./sparse-product.ts lists as its structure: x, z or 0, out */
export const RECUR = 9;

// The steps of conjugate gradients find all that they need in the structure.
export const APPLY = 10;
export const ADVANCE = 11;
export const REDIRECT = 12;
export const ELIMINATE = 13;
export const SUBSTITUTE = 14;
export const RELAX_FORTH = 15;
export const RELAX_BACK = 16;

// Passes over vectors, with their vectors | scalars. An absent w is all ones.

/** x = 0 */
export const CLEAR = 17;
/** from, to */
export const COPY = 18;
/** columns | block, lanes, places: see ./lanes.ts */
export const SCATTER = 19;
export const GATHER = 20;
/** x, w, product = w ∘ x */
export const WEIGH = 21;
/** x, w. Each run leaves its xᵀWx. */
export const SQUARES = 22;
/** x, y, and c, z for each step | a, b for each: x −= a c and y −= a z + b c */
export const REPLAY = 23;
/** d, q, c, z, and the new d and q | weight, gain: d − weight c² and q + weight c (gain c − 2z) */
export const DOWNDATE = 24;
/** d, q, v, gains | eligible bytes: q / (v + d), or −∞. Each run leaves its least eligible v + d. */
export const GAINS = 25;
/** scores, d, v: divides by (v + d)^⅝ */
export const DISCOUNT = 26;
/** c, w, falls | threshold: c² where it reaches that and w > 0, or −∞. Each run leaves their number. */
export const FALLS = 27;
/** values | peaks: the largest of each span */
export const PEAKS = 28;
/** x. Each run leaves how many of its entries are not 0. */
export const NON_ZEROS = 29;
/** some xs, some cs | the number of xs, an address. Each run leaves every xᵀc there. */
export const DOTS = 30;
/** some xs, some cs | the number of xs, and for each x and c a share: x += share · c */
export const COMBINE = 31;

/** The entries of one task, which fill a square of its scratch. */
export const VECTOR_RUN = 4096;
export const PEAK_SPAN = 32;

/** The landmarks of a mesh: the corners of a cube. */
export const FIELDS = 8;
export const UNSEEN = -1;
/** A region this small becomes one dense panel anyway. */
export const LEAF = 6;

/** The words a node that minimum fill needs in each pool of lists beyond the pattern's indices, and in its other arrays. */
export const POOL_SLACK = 4;
export const ELIMINATION_WORDS = 18;
/** The same for the elimination tree. */
export const TREE_WORDS = 7;
/** Beyond those, for the kernels' own fields and for aligning each array. */
export const SPARE_WORDS = 128;

/** The most columns in a panel. */
export const PANEL_WIDTH = 64;
/** Zeros after a plane's last number. */
export const PLANE_PADDING = 4;
/** How many right-hand sides share one pass over the factor. */
export const BLOCK = 8;
