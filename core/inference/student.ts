/** The normal quantile that bounds a central 90% interval. */
const NORMAL_90 = 1.6448536269514722;
/** The normal quantile that bounds a central 95% interval. */
export const NORMAL_95 = 1.959963984540054;

/** The 0.95 quantiles for one and two degrees of freedom, where the series below does not hold. */
const FIRST_QUANTILES_90 = [6.313751514675, 2.919985580354];

/**
 * The quantile of Student's t that matches the normal quantile z, by the Cornish–Fisher series. From three degrees of
 * freedom it is within 0.2% for z up to 2.
 */
export function studentQuantile(z: number, freedom: number): number {
  const square = z * z;
  const terms = [
    (square + 1) / 4,
    ((5 * square + 16) * square + 3) / 96,
    (((3 * square + 19) * square + 17) * square - 15) / 384,
    ((((79 * square + 776) * square + 1482) * square - 1920) * square - 945) / 92160,
  ];
  return z * (1 + terms.reduceRight((total, term) => (total + term) / freedom, 0));
}

/** How much wider than a normal variable one is whose scale was estimated; `Infinity` stands for a known scale. */
export function studentSpread(freedom: number): { deviation: number; halfWidth90: number } {
  if (freedom > 2)
    return { deviation: 1 / Math.sqrt(1 - 2 / freedom), halfWidth90: studentQuantile(NORMAL_90, freedom) };
  // Here t has no variance, so quote the deviation of the normal variable that has the same interval.
  const halfWidth90 = FIRST_QUANTILES_90[freedom - 1];
  return { deviation: halfWidth90 / NORMAL_90, halfWidth90 };
}
