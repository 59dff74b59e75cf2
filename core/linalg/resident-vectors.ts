import type { Lease } from './arena';
import type { Engine } from './engine';

/** Vectors in the kernels' memory, where `Engine.pass` works on them in place. They end with their owner. */
export class ResidentVectors implements Disposable {
  private readonly leases: Lease[] = [];
  private readonly kept = new Map<string | Float64Array, Float64Array>();

  constructor(readonly engine: Engine) {}

  /** Its contents are whatever was there before. */
  create(length: number): Float64Array {
    const { arena } = this.engine;
    const lease = arena.lease(8 * length);
    this.leases.push(lease);
    return arena.numbers(lease, length);
  }

  /** The same vector whenever that use is named. */
  scratch(use: string, length: number): Float64Array {
    if (!this.kept.has(use)) this.kept.set(use, this.create(length));
    return this.kept.get(use)!;
  }

  /** Of values that do not change. It is made once. */
  copyOf(values: Float64Array): Float64Array {
    if (!this.kept.has(values)) this.kept.set(values, this.create(values.length)).get(values)!.set(values);
    return this.kept.get(values)!;
  }

  /** More can be made afterwards. */
  [Symbol.dispose](): void {
    this.kept.clear();
    for (const lease of this.leases.splice(0)) lease[Symbol.dispose]();
  }
}
