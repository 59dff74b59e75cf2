/**
 * A spreadsheet runs a cell that starts with =, +, - or @, so Sonde writes an apostrophe before it. Text that has
 * apostrophes there already gets one more, which makes the guard reversible.
 */
const RISKY = /^'*\s*[=+\-@]/;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;

export function guardFormula(text: string): string {
  return RISKY.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
}

export function unguardFormula(text: string): string {
  return text.startsWith("'") && guardFormula(text.slice(1)) === text ? text.slice(1) : text;
}

/**
 * Whether the apostrophes in a CSV text that began with a byte order mark are Sonde's guards. Sonde quotes every guarded
 * cell and leaves no risky cell unguarded. Spreadsheets quote only where they must, and scripts quote the header too.
 */
export function hasFormulaGuards(text: string): boolean {
  if (!/"'+\s*[=+\-@]/.test(text)) return false;
  const cells = text.matchAll(/"([^"]*(?:""[^"]*)*)"|[^,\n]+/g);
  for (const [whole, quoted] of cells) {
    const expected = quoted === undefined ? guardFormula(whole) === whole : isQuotedAsSondeWould(quoted);
    if (!expected) return false;
  }
  return true;
}

function isQuotedAsSondeWould(text: string): boolean {
  return RISKY.test(text) ? unguardFormula(text) !== text : /[",;\t\n]|^\s|\s$/.test(text);
}
