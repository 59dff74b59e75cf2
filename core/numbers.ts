/** Not by `Intl`, whose tables take longer to load than a short command takes to run. */
function grouped(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** A number for people to read: whole numbers in full, others to that many significant digits, and a dash for none. */
export function formatNumber(value: number | null | undefined, digits = 3): string {
  if (value === null || value === undefined || Number.isNaN(value)) return '–';
  if (!Number.isFinite(value)) return value > 0 ? '∞' : '−∞';
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(digits - 1);
  if (Number.isInteger(value) || size >= 10 ** digits) return grouped(value);
  // Rounding 999.7 up would otherwise be written as 1.00e+3.
  const text = value.toPrecision(digits);
  return text.includes('e') ? grouped(Number(text)) : text.replace(/^-?\d{4,}/, (whole) => grouped(Number(whole)));
}

/** A number with the decimals that show two digits of its margin, as 1013.45 ± 0.23 needs. Without a margin it has six digits. */
export function formatWithin(value: number, margin: number): string {
  const order = (size: number): number => Math.floor(Math.log10(Math.abs(size)));
  const digits = margin > 0 ? order(value) - order(margin) + 2 : 6;
  // A value that its margin dwarfs keeps a digit of its own.
  return formatNumber(value, Math.min(12, Math.max(1, digits || 1)));
}

/** A format that tells apart the values of a range, however far from zero that lies. */
export function formatBetween(low: number, high: number): (value: number) => string {
  const more = Math.ceil(Math.log10(Math.max(-low, high) / (high - low)) - 0.5);
  return (value) => formatNumber(value, more > 0 && more < 10 ? 3 + more : 3);
}

/** A share from 0 to 1 as a percentage. Shares near either end keep a decimal, so that they read as neither. */
export function formatPercent(share: number | null | undefined): string {
  if (share === null || share === undefined || !Number.isFinite(share)) return '–';
  if (share > 0 && share < 0.0005) return '<0.1%';
  if (share > 0.9995 && share < 1) return '>99.9%';
  const nearEnd = (share !== 0 && Math.abs(share) < 0.0995) || (share >= 0.995 && share < 1);
  return `${(100 * share).toFixed(nearEnd ? 1 : 0)}%`;
}

/** "1 node", "2,708 nodes" */
export function formatCount(count: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(count)} ${count === 1 ? singular : plural}`;
}

/** A number, or a range such as "2 to 5", in its unit. A currency's sign goes before each number. */
export function withUnit(figures: string, unit?: string): string {
  if (!unit) return figures;
  return /^\p{Sc}$/u.test(unit) ? figures.replace(/\d\S*/g, (digits) => unit + digits) : `${figures} ${unit}`;
}
