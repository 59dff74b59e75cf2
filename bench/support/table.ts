/** Prints the head of a Markdown table, and returns the function that prints each row as it is measured. */
export function startTable(...columns: string[]): (...cells: (string | number)[]) => void {
  const row = (...cells: (string | number)[]): void => console.log(`| ${cells.join(' | ')} |`);
  console.log();
  row(...columns);
  row(...columns.map(() => '---'));
  return row;
}

export function seconds(value: number): string {
  return `${Number(value.toPrecision(value < 10 ? 2 : 3))} s`;
}

export function megabytes(value: number): string {
  return `${Math.round(value)} MB`;
}
