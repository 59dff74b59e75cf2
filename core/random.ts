/** A seeded stream of numbers, uniform on [0, 1). */
export type Random = () => number;

/** A Weyl sequence through MurmurHash3's finaliser. The seed is mixed first, so seeds 0, 1, 2 give unrelated streams. */
export function createRandom(seed: number): Random {
  let state = mix(seed + 1);
  return () => {
    state = (state + 0x9e3779b9) | 0;
    return (mix(state) >>> 0) / 2 ** 32;
  };
}

/** Hashes 32 bits. */
export function mix(word: number): number {
  word = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  word = Math.imul(word ^ (word >>> 13), 0xc2b2ae35);
  return word ^ (word >>> 16);
}

/** A whole number from 0 to `bound` − 1. */
export function randomIndex(random: Random, bound: number): number {
  return Math.floor(random() * bound);
}

/** A standard normal draw, by the Box–Muller transform. */
export function randomNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Fisher–Yates, in place. */
export function shuffle<Items extends { length: number; [index: number]: unknown }>(
  items: Items,
  random: Random,
): Items {
  for (let last = items.length - 1; last > 0; last--) {
    const other = randomIndex(random, last + 1);
    [items[last], items[other]] = [items[other], items[last]];
  }
  return items;
}
