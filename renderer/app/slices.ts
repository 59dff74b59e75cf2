const SLICE_MILLISECONDS = 12;

/** Long work, written as a generator that yields wherever it may pause. */
export type Sliced<Result> = Generator<void, Result, void>;

/** Runs the work a few milliseconds at a time, so that the window stays alive. Gives nothing once it is not `wanted`. */
export async function inSlices<Result>(
  work: Sliced<Result>,
  wanted: () => boolean = () => true,
): Promise<Result | undefined> {
  while (wanted()) {
    const until = performance.now() + SLICE_MILLISECONDS;
    do {
      const step = work.next();
      if (step.done) return step.value;
    } while (performance.now() < until);
    await new Promise((resolve) => setTimeout(resolve));
  }
  return undefined;
}

/** Visits 0 to `count` − 1, pausing every few thousand. */
export function* forEachIndex(count: number, visit: (index: number) => void): Sliced<void> {
  for (let from = 0; from < count; from += 4096) {
    for (let index = from, to = Math.min(count, from + 4096); index < to; index++) visit(index);
    yield;
  }
}
