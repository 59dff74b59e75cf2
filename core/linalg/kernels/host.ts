// Threads sleep and wake through the host's Atomics. Node 20's baseline compiler miscompiles `memory.atomic.wait32`:
// it spills the address as eight bytes into a slot of four, over the local beside it.

/** Sleeps while the word at that address holds the value, for at most that long. */
export declare function sleep(address: usize, value: i32, milliseconds: f64): void;

export declare function wake(address: usize): void;
