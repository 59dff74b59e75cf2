/**
 * A 64-bit digest of plain data. A result keeps the fingerprint of its inputs, and is stale while they give another
 * one; an undo that restores the inputs makes it fresh again. The order of keys, and keys set to undefined, do not
 * count. Fingerprints are saved in projects, so the function must stay as it is.
 */
export function fingerprint(...inputs: unknown[]): string {
  return digestOf(inputs);
}

/** How many items of a long list share one saved state of its digest. */
const STRETCH = 1024;

/**
 * For lists of immutable items that change near their end, as answers do.
 * @returns what stands in a fingerprint for `items.map(describe)`, from reading only what follows the first change
 */
export function listDigester<Item extends object>(
  describe: (item: Item) => unknown,
): (items: readonly Item[]) => unknown {
  const byFirstItem = new WeakMap<Item, { items: readonly Item[]; states: Digest[] }>();
  return (items) => {
    const last = byFirstItem.get(items[0]) ?? { items: [], states: [new Digest()] };
    let shared = last.items === items ? items.length : 0;
    while (shared < items.length && items[shared] === last.items[shared]) shared++;
    const states = last.states.slice(0, Math.floor(shared / STRETCH) + 1);
    const digest = states[states.length - 1].copy();
    for (let at = (states.length - 1) * STRETCH; at < items.length; at++) {
      digest.add(describe(items[at]));
      if ((at + 1) % STRETCH === 0) states.push(digest.copy());
    }
    if (items.length > STRETCH) byFirstItem.set(items[0], { items, states });
    return digest;
  };
}

/** The document's arrays are frozen and outlive most edits, so a long list of answers is read once for each change. */
const digestsOfFrozen = new WeakMap<readonly unknown[], string>();

function digestOf(items: readonly unknown[]): string {
  const known = digestsOfFrozen.get(items);
  if (known) return known;
  const digest = new Digest();
  for (const item of items) digest.add(item);
  const text = digest.toString();
  if (Object.isFrozen(items)) digestsOfFrozen.set(items, text);
  return text;
}

/** Two independent multiply-and-rotate lanes over the values' text. */
class Digest {
  private low = 0x243f6a88;
  private high = 0x13198a2e;

  add(value: unknown): void {
    if (value instanceof Digest) {
      this.addText('[', value.toString());
    } else if (Array.isArray(value)) {
      this.addText('[', digestOf(value));
    } else if (ArrayBuffer.isView(value)) {
      this.addText('<', String(value.byteLength));
      for (const byte of new Uint8Array(value.buffer, value.byteOffset, value.byteLength)) this.addWord(byte);
    } else if (typeof value === 'object' && value !== null) {
      this.addRecord(value as Record<string, unknown>);
    } else {
      this.addText(typeof value, String(value));
    }
  }

  copy(): Digest {
    return Object.assign(new Digest(), this);
  }

  toString(): string {
    return [this.high, this.low].map((lane) => (lane >>> 0).toString(16).padStart(8, '0')).join('');
  }

  private addRecord(record: Record<string, unknown>): void {
    this.addText('{', '');
    for (const key of Object.keys(record).sort()) {
      if (record[key] === undefined) continue;
      this.addText(':', key);
      this.add(record[key]);
    }
    this.addText('}', '');
  }

  private addText(kind: string, text: string): void {
    this.addWord(kind.charCodeAt(0));
    this.addWord(text.length);
    for (let at = 0; at < text.length; at++) this.addWord(text.charCodeAt(at));
  }

  private addWord(word: number): void {
    const low = Math.imul(this.low ^ word, 0x85ebca6b);
    const high = Math.imul(this.high ^ word, 0xc2b2ae35);
    this.low = (low << 13) | (low >>> 19);
    this.high = (high << 17) | (high >>> 15);
  }
}
