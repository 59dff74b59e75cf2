/**
 * A 64-bit digest of plain data. A result keeps the fingerprint of its inputs, and is stale while they give another
 * one; an undo that restores the inputs makes it fresh again. The order of keys, and keys set to undefined, do not
 * count. Fingerprints are saved in projects, so the function must stay as it is.
 */
export function fingerprint(...inputs: unknown[]): string {
  return digestOf(inputs);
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
    if (Array.isArray(value)) {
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
