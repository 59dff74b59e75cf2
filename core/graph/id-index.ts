import { withRoomFor } from './growing';

/** An entry of the pool starts with its node, in two halves, and then has the id's characters and a closing 0. */
const ENTRY_HEAD = 2;

/**
 * Finds nodes by id. Reading a large file is mostly this, and mostly waiting for memory: a Map visits about five places
 * for each new string, while this visits one for a numbered id, such as 17 or n17, and two for any other. Ids hold no character 0.
 */
export class IdIndex {
  /** What the first id has before its number. */
  private prefix = '';
  /** By the number after the prefix, the node + 1. */
  private numbered = new Int32Array(0);
  /** Open addressing, at most half full. A slot is two words: the hash, and the entry's place in the pool + 1. */
  private slots = new Int32Array(2 * 64);
  private pool = new Uint16Array(0);
  private poolEnd = 0;
  private count = 0;

  has(id: string): boolean {
    return this.get(id) !== undefined;
  }

  /** Nothing for an unknown id, or for a place past the end of a list of ids. */
  get(id: string | undefined): number | undefined {
    if (id === undefined) return undefined;
    const number = smallNumber(id, this.prefix);
    if (number >= 0)
      return number < this.numbered.length && this.numbered[number] > 0 ? this.numbered[number] - 1 : undefined;
    const { slots, pool } = this;
    const hash = hashOf(id);
    const mask = slots.length - 2;
    for (let slot = hash & mask; slots[slot + 1] > 0; slot = (slot + 2) & mask) {
      const entry = slots[slot + 1] - 1;
      if (slots[slot] === hash && this.spells(entry + ENTRY_HEAD, id)) return pool[entry] | (pool[entry + 1] << 16);
    }
  }

  /** The id must be new. */
  add(id: string, node: number): void {
    if (this.count + this.numbered.length === 0) this.prefix = id.replace(/\d{1,7}$/, '');
    const number = smallNumber(id, this.prefix);
    if (number >= 0) return void ((this.numbered = withRoomFor(this.numbered, number))[number] = node + 1);
    const entry = this.poolEnd;
    this.poolEnd += ENTRY_HEAD + id.length + 1;
    const pool = (this.pool = withRoomFor(this.pool, this.poolEnd));
    pool[entry] = node & 0xffff;
    pool[entry + 1] = node >>> 16;
    for (let at = 0; at < id.length; at++) pool[entry + ENTRY_HEAD + at] = id.charCodeAt(at);
    if (4 * ++this.count > this.slots.length) this.grow();
    this.place(hashOf(id), entry + 1);
  }

  private spells(start: number, id: string): boolean {
    for (let at = 0; at < id.length; at++) if (this.pool[start + at] !== id.charCodeAt(at)) return false;
    return this.pool[start + id.length] === 0;
  }

  private place(hash: number, reference: number): void {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = hash & mask;
    while (slots[slot + 1] > 0) slot = (slot + 2) & mask;
    slots[slot] = hash;
    slots[slot + 1] = reference;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Int32Array(2 * old.length);
    for (let slot = 0; slot < old.length; slot += 2) if (old[slot + 1] > 0) this.place(old[slot], old[slot + 1]);
  }
}

/** FNV-1a, with its high bits folded into the low ones that choose the slot. */
function hashOf(id: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < id.length; at++) hash = Math.imul(hash ^ id.charCodeAt(at), 0x01000193);
  return hash ^ (hash >>> 15);
}

/** The value of up to seven digits without a leading zero that follow the prefix and end the id, and otherwise −1. */
function smallNumber(id: string, prefix: string): number {
  const digits = id.length - prefix.length;
  if (digits > 7 || digits < 1 || (digits > 1 && id.charCodeAt(prefix.length) === 48)) return -1;
  for (let at = 0; at < prefix.length; at++) if (id.charCodeAt(at) !== prefix.charCodeAt(at)) return -1;
  let value = 0;
  for (let at = prefix.length; at < id.length; at++) {
    const digit = id.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}
