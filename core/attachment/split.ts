export const EXISTING = 0;
export const TRAINING = 1;
export const TEST = 2;
export type Role = typeof EXISTING | typeof TRAINING | typeof TEST;

/** Knuth's multiplicative hash. */
export function mix(key: number): number {
  return Math.imul(key, 2654435761) >>> 0;
}

/** Half of the keys exist, three tenths train and two tenths test; the split's number turns the ten buckets. */
export function roleOf(key: number, split: number): Role {
  const bucket = (Math.floor((10 * mix(key)) / 2 ** 32) + split) % 10;
  return bucket < 5 ? EXISTING : bucket < 8 ? TRAINING : TEST;
}
