/** The first of "Plan", "Plan 2"… that is not taken, or with `first`, of the numbered ones from there. */
export function freeName(stem: string, taken: readonly (string | undefined)[], first?: number): string {
  for (let number = first ?? 1; ; number++) {
    const name = first === undefined && number === 1 ? stem : `${stem} ${number}`;
    if (!isTaken(name, taken)) return name;
  }
}

/** Names that differ only in case could not be told apart in a sentence. */
export function isTaken(name: string, taken: readonly (string | undefined)[]): boolean {
  return taken.some((other) => other?.toLowerCase() === name.toLowerCase());
}
