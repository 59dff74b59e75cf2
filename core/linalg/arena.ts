import { SondeError } from '../errors';

const PAGE_BYTES = 65536;
/** Just under 2 GiB, the largest buffer that Electron allows. */
export const MAXIMUM_PAGES = 32767;
/** The kernels keep their job below this address. */
const FIRST_FREE = 4096;
const ALIGNMENT = 64;

export interface LinearMemory {
  readonly buffer: ArrayBufferLike;
  grow(pages: number): number;
}

/** A place in the arena, valid until it is disposed of. */
export interface Lease extends Disposable {
  readonly address: number;
}

type Place = Pick<Lease, 'address'>;
/** Between two vectors in the arena. */
type Copy = (from: Float64Array, to: Float64Array) => void;

interface Gap {
  /** Among the extents. */
  readonly index: number;
  readonly address: number;
}

interface Extent {
  readonly address: number;
  readonly bytes: number;
  /** Moves the contents out of the arena, if nobody is using them. */
  evict?(): void;
}

/** First-fit allocation in the memory that the kernels' threads share. It grows on demand and never shrinks. */
export class Arena {
  private readonly extents: Extent[] = [];

  /** Shared memory gets a new buffer as it grows, and views of the old ones stay valid. */
  private readonly buffers = new WeakSet<ArrayBufferLike>();
  private readonly capacity: number;
  readonly copy: Copy;

  constructor(
    private readonly memory: LinearMemory,
    {
      capacity = MAXIMUM_PAGES * PAGE_BYTES,
      copy = (from, to) => to.set(from),
    }: { capacity?: number; copy?: Copy } = {},
  ) {
    [this.capacity, this.copy] = [capacity, copy];
    this.buffers.add(memory.buffer);
  }

  get usedBytes(): number {
    return this.extents.reduce((total, extent) => total + extent.bytes, 0);
  }

  /** The contents are whatever was there before. */
  lease(wanted: number, evict?: () => void): Lease {
    // The extra line lets the kernels read a little past the end.
    const bytes = (Math.ceil(wanted / ALIGNMENT) + 1) * ALIGNMENT;
    const gap = this.findGap(bytes) ?? this.makeGap(bytes);
    if (!gap) throw new SondeError('too-large', 'This job needs more than 2 GiB at once. Try a part of the graph.');
    const missing = gap.address + bytes - this.memory.buffer.byteLength;
    if (missing > 0) {
      this.memory.grow(Math.ceil(missing / PAGE_BYTES));
      this.buffers.add(this.memory.buffer);
    }
    const extent = { address: gap.address, bytes, evict };
    this.extents.splice(gap.index, 0, extent);
    return { address: gap.address, [Symbol.dispose]: () => this.extents.splice(this.extents.indexOf(extent), 1) };
  }

  holds({ buffer }: ArrayBufferView): boolean {
    return this.buffers.has(buffer);
  }

  bytes({ address }: Place, count: number): Uint8Array {
    return new Uint8Array(this.memory.buffer, address, count);
  }

  integers({ address }: Place, count: number): Int32Array {
    return new Int32Array(this.memory.buffer, address, count);
  }

  numbers({ address }: Place, count: number): Float64Array {
    return new Float64Array(this.memory.buffer, address, count);
  }

  private makeGap(bytes: number): Gap | undefined {
    for (const extent of this.extents.toReversed()) {
      extent.evict?.();
      const gap = this.findGap(bytes);
      if (gap) return gap;
    }
  }

  private findGap(bytes: number): Gap | undefined {
    let address = FIRST_FREE;
    for (let index = 0; index < this.extents.length; index++) {
      const extent = this.extents[index];
      if (extent.address - address >= bytes) return { index, address };
      address = extent.address + extent.bytes;
    }
    return address + bytes <= this.capacity ? { index: this.extents.length, address } : undefined;
  }
}

/**
 * Long-lived contents with one or more owners. While nobody holds them they may wait in ordinary memory, so the arena
 * has to fit only what one operation needs, however many factors are kept.
 */
export class Block implements Disposable {
  private home?: Lease;
  private evicted?: Uint8Array;
  private holders = 0;
  private owners = 1;

  constructor(
    private readonly arena: Arena,
    readonly bytes: number,
  ) {}

  get isShared(): boolean {
    return this.owners > 1;
  }

  hold(): Lease {
    if (this.owners === 0) throw new Error('The block has been disposed of.');
    this.home ??= this.arena.lease(this.bytes, () => this.evict());
    if (this.evicted) this.arena.bytes(this.home, this.bytes).set(this.evicted);
    this.evicted = undefined;
    this.holders++;
    return { address: this.home.address, [Symbol.dispose]: () => this.holders-- };
  }

  /** Adds an owner, who must dispose of it too. */
  share(): Block {
    this.owners++;
    return this;
  }

  copy(): Block {
    const copy = new Block(this.arena, this.bytes);
    using target = copy.hold();
    this.copyTo(target);
    return copy;
  }

  /** From wherever the contents are, so they need no room in the arena beside the target. */
  copyTo(target: Lease): void {
    const { arena, bytes } = this;
    if (this.evicted) return arena.bytes(target, bytes).set(this.evicted);
    using source = this.hold();
    arena.copy(arena.numbers(source, Math.ceil(bytes / 8)), arena.numbers(target, Math.ceil(bytes / 8)));
  }

  [Symbol.dispose](): void {
    if (--this.owners > 0) return;
    this.home?.[Symbol.dispose]();
    this.home = this.evicted = undefined;
  }

  private evict(): void {
    if (this.holders > 0 || !this.home) return;
    this.evicted = this.arena.bytes(this.home, this.bytes).slice();
    this.home[Symbol.dispose]();
    this.home = undefined;
  }
}
