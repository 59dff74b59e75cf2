import { expect, test } from 'vitest';
import { Arena, Block } from '../../../core/linalg/arena';

const smallArena = () => new Arena(new WebAssembly.Memory({ initial: 1, maximum: 4 }), { capacity: 4 * 65536 });

test('blocks that together exceed the arena keep their contents', () => {
  const arena = smallArena();
  const blocks = [1, 2, 3, 4, 5].map((mark) => {
    const block = new Block(arena, 100_000);
    using lease = block.hold();
    arena.bytes(lease, block.bytes).fill(mark);
    return block;
  });
  blocks.forEach((block, index) => {
    using lease = block.hold();
    expect(new Set(arena.bytes(lease, block.bytes))).toEqual(new Set([index + 1]));
  });
  blocks.forEach((block) => block[Symbol.dispose]());
  expect(arena.usedBytes).toBe(0);
});

test('what is held is never moved out, so asking for too much at once is refused', () => {
  const arena = smallArena();
  using held = new Block(arena, 200_000).hold();
  expect(() => arena.lease(100_000)).toThrow(expect.objectContaining({ code: 'too-large' }));
  expect(arena.lease(10_000).address).toBeGreaterThan(held.address);
});
