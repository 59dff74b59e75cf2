import { unmonitored, type Monitor } from '../../monitor';
import { Block, type Lease } from '../arena';
import type { Engine } from '../engine';
import { BACKWARD, BLOCK, FORWARD, PANEL_WIDTH, UPDATE } from '../kernels/constants';
import { readLanes, writeLanes } from '../lanes';
import { loadSparse } from './right-hand-sides';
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
  'landmarks',
  'place',
] as const;

/** The entries along a path that are worth a task. */
const SMALLEST_STRETCH = 8192;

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

  /**
   * FACTOR, TANGENT or INVERT on the planes at these addresses. Panels from `tangentEnd` on have no tangent.
   * Returns the first column without a positive pivot, or −1.
   */
  sweep(kind: number, planes: readonly number[], stage: string, monitor: Monitor, tangentEnd?: number): number {
    const { tallest, flops, entries, taskStarts, heights } = this.symbolic;
    const [factor, tangent = 0] = planes;
    using structure = this.hold();
    return this.engine.run(
      {
        kind,
        stage,
        taskCount: taskStarts.length - 1,
        operands: [structure.address, factor, tangent, tangentEnd ?? heights.length, tallest],
        scratchBytes: this.engine.kernels.scratchBytes(tallest),
        nanoseconds: flops / 10 + 10 * entries,
      },
      monitor,
    );
  }

  /** Overwrites each column b with (LLᵀ)⁻¹b, in one lane or in BLOCK side by side. */
  substitute(factor: Lease, columns: readonly Float64Array[], lanes: number, monitor: Monitor): void {
    const { engine, symbolic } = this;
    const { entries, taskStarts, heights, place } = symbolic;
    using structure = this.hold();
    using x = engine.zeros(place.length * lanes);
    using reached = engine.zeros(Math.ceil(heights.length / 8));
    const numbers = engine.arena.numbers(x, place.length * lanes);
    const marks = engine.arena.bytes(reached, heights.length);
    const dense = columns.map((column, lane) =>
      loadSparse(engine, symbolic, column, numbers.subarray(lane), lanes, marks) ? undefined : column,
    );
    const places = engine.arena.integers(structure, STRUCTURE.length)[STRUCTURE.indexOf('place')];
    const block = { address: x.address, count: lanes, places };
    writeLanes(engine, dense, block);
    const job = {
      taskCount: taskStarts.length - 1,
      scratchBytes: 0,
      nanoseconds: (entries / 3 + 10 * heights.length) * (lanes === BLOCK ? 2.5 : 1),
    };
    const marked = dense.some(Boolean) ? 0 : reached.address;
    const operands = [structure.address, factor.address, x.address, marked, Number(lanes === BLOCK)] as const;
    engine.run({ ...job, operands, kind: FORWARD }, monitor);
    engine.run({ ...job, operands, kind: BACKWARD }, monitor);
    readLanes(engine, block, columns);
  }

  /** LLᵀ += xxᵀ, for an x in elimination order that starts at that column. */
  addOuterProduct(factor: Lease, x: Lease, column: number): void {
    const { engine } = this;
    const { panelOfColumn, parentPanels, valueStarts } = this.symbolic;
    const stretches = [panelOfColumn[column], 1];
    let entries = 0;
    for (let panel = stretches[0], cut = 0; panel >= 0;) {
      entries += valueStarts[panel + 1] - valueStarts[panel];
      panel = parentPanels[panel];
      if (panel >= 0 && entries - cut < SMALLEST_STRETCH) continue;
      stretches.push(panel, 1);
      cut = entries;
    }
    using structure = this.hold();
    using lease = engine.arena.lease(8 * stretches.length);
    engine.arena.numbers(lease, stretches.length).set(stretches);
    const job = {
      kind: UPDATE,
      taskCount: stretches.length / 2 - 1,
      operands: [structure.address, factor.address, x.address, lease.address, 0] as const,
      scratchBytes: 24 * (PANEL_WIDTH + 8),
      nanoseconds: entries / 2,
    };
    engine.run(job, unmonitored);
  }

  [Symbol.dispose](): void {
    this.block[Symbol.dispose]();
  }

  /** The block may have moved since it was last held, so the addresses at its head are written anew. */
  hold(): Lease {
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
