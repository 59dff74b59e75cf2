/** An estimate with its 95% interval. */
export interface Interval {
  readonly estimate: number;
  readonly lower: number;
  readonly upper: number;
}

/** The normal quantile that bounds it. */
export const Z_95 = 1.959963984540054;
