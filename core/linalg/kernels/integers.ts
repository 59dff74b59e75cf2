/** An address that can be indexed. It has no header, so no length either. */
export type Integers = StaticArray<i32>;

/** Hands out the caller's memory, from the word after its own on. */
@unmanaged
export class Carver {
  private used: usize;

  static at(address: usize): Carver {
    const carver = changetype<Carver>(address);
    carver.used = 8;
    return carver;
  }

  take(count: i32, value: i32 = 0): Integers {
    const integers = changetype<Integers>(this.reserve(count));
    for (let i = 0; i < count; i++) integers[i] = value;
    return integers;
  }

  /** As it is, and aligned for doubles. */
  reserve(words: i32): usize {
    const address = changetype<usize>(this) + this.used;
    this.used += ((words as usize) * 4 + 7) & ~7;
    return address;
  }
}
