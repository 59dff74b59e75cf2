/** Keeps one value for each key while its fingerprint holds, and disposes of the values that it lets go. */
export class Memo {
  private readonly entries = new Map<string, { fingerprint: string; value: unknown }>();

  get<Value>(key: string, fingerprint: string, make: () => Value): Value {
    const known = this.entries.get(key);
    if (known?.fingerprint === fingerprint) return known.value as Value;
    this.forget(key);
    const entry = { fingerprint, value: make() };
    this.entries.set(key, entry);
    // Work that failed or was cancelled is tried afresh by the next caller.
    if (entry.value instanceof Promise) entry.value.catch(() => this.entries.get(key) === entry && this.forget(key));
    return entry.value;
  }

  clear(): void {
    for (const key of [...this.entries.keys()]) this.forget(key);
  }

  private forget(key: string): void {
    (this.entries.get(key)?.value as Partial<Disposable> | undefined)?.[Symbol.dispose]?.();
    this.entries.delete(key);
  }
}
