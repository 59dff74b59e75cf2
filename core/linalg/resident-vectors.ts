import type { Lease } from './arena';
import type { Engine } from './engine';

/** Vectors in the kernels' memory, where `Engine.pass` works on them in place. They end with their owner. */
export class ResidentVectors implements Disposable {
  private readonly leases: Lease[] = [];
  private readonly kept = new Map<string | Float64Array, Float64Array>();

  constructor(readonly engine: Engine) {}

  /** Its contents are whatever was there before. */
  create(length: number): Float64Array {
    return this.engine.arena.numbers(this.lease(8 * length), length);
  }

  integers(length: number): Int32Array {
    return this.engine.arena.integers(this.lease(4 * length), length);
  }

  /** A copy that may be changed, with room for that many. */
  integersOf(values: Int32Array, length: number = values.length): Int32Array {
    const copy = this.integers(length);
    copy.set(values);
    return copy;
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

  private lease(bytes: number): Lease {
    this.leases.push(this.engine.arena.lease(bytes));
    return this.leases.at(-1)!;
  }
}
