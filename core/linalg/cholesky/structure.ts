import type { Monitor } from '../../monitor';
import { Block, type Lease } from '../arena';
import type { Engine } from '../engine';
import { BACKWARD, BLOCK, FORWARD, PANEL_WIDTH } from '../kernels/constants';
import type { Symbolic } from './symbolic';

/** The order in which `enterTask` in ../kernels/panels.ts reads the addresses. */
const STRUCTURE = [
  'firstColumns',
  'heights',
  'rowStarts',
  'valueStarts',
  'rows',
  'panelOfColumn',
  'updateStarts',
  'updates',
  'taskStarts',
  'taskOfPanel',
] as const;

/** A symbolic factor in the kernels' memory, and the sweeps over it. */
export class Structure implements Disposable {
  private constructor(
    readonly engine: Engine,
    readonly symbolic: Symbolic,
    private readonly block: Block,
  ) {}

  static upload(engine: Engine, symbolic: Symbolic): Structure {
    const words = STRUCTURE.reduce((total, name) => total + symbolic[name].length, STRUCTURE.length as number);
    const block = new Block(engine.arena, 4 * words);
    using lease = block.hold();
    const memory = engine.arena.integers(lease, words);
    let used: number = STRUCTURE.length;
    for (const name of STRUCTURE) {
      memory.set(symbolic[name], used);
      used += symbolic[name].length;
    }
    return new Structure(engine, symbolic, block);
  }

  share(): Structure {
    this.block.share();
    return this;
  }

  /** FACTOR, TANGENT or INVERT on these planes. Returns the first column without a positive pivot, or −1. */
  sweep(kind: number, planes: readonly (Lease | undefined)[], stage: string, monitor: Monitor): number {
    const { tallest, flops, entries, taskStarts } = this.symbolic;
    const [factor = 0, tangent = 0, inverse = 0] = planes.map((plane) => plane?.address);
    using structure = this.hold();
    return this.engine.run(
      {
        kind,
        stage,
        taskCount: taskStarts.length - 1,
        operands: [structure.address, factor, tangent, inverse, tallest],
        scratchBytes: this.engine.kernels.scratchBytes(tallest),
        nanoseconds: flops / 10 + 10 * entries,
      },
      monitor,
    );
  }

  /** Overwrites x, one column or BLOCK side by side in elimination order, with (LLᵀ)⁻¹x. */
  substitute(factor: Lease, x: Lease, reached: Lease, lanes: number, monitor: Monitor): void {
    const { entries, taskStarts, heights } = this.symbolic;
    using structure = this.hold();
    const job = {
      taskCount: taskStarts.length - 1,
      operands: [structure.address, factor.address, x.address, reached.address, Number(lanes === BLOCK)] as const,
      scratchBytes: 0,
      nanoseconds: (entries / 3 + 10 * heights.length) * (lanes === BLOCK ? 2.5 : 1),
    };
    this.engine.run({ ...job, kind: FORWARD }, monitor);
    this.engine.run({ ...job, kind: BACKWARD }, monitor);
  }

  /** LLᵀ += xxᵀ, for an x in elimination order that starts at that column. */
  addOuterProduct(factor: Lease, x: Lease, column: number): void {
    using structure = this.hold();
    using rotations = this.engine.arena.lease(16 * (PANEL_WIDTH + 1));
    this.engine.kernels.addOuterProduct(structure.address, factor.address, x.address, column, rotations.address);
  }

  [Symbol.dispose](): void {
    this.block[Symbol.dispose]();
  }

  /** The block may have moved since it was last held, so the addresses at its head are written anew. */
  private hold(): Lease {
    const lease = this.block.hold();
    const addresses = this.engine.arena.integers(lease, STRUCTURE.length);
    let address = lease.address + addresses.byteLength;
    STRUCTURE.forEach((name, index) => {
      addresses[index] = address;
      address += this.symbolic[name].byteLength;
    });
    return lease;
  }
}
