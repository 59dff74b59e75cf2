import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Typesetter } from '../../core/report/typesetting/typesetter';
import { distPath } from '../paths';

/** How much a WebAssembly function must run before V8 optimises it. The usual figure is that of Node 20. */
const TIERING_BUDGET = { usual: 1_800_000, typst: 1_000_000_000 };

let typesetter: Typesetter | undefined;

/**
 * V8 would spend several times longer optimising Typst than a report takes to set, on cores that the report needs. A
 * module takes its budget when it is compiled, so Typst's alone is raised. The desktop window keeps its typesetter for
 * many reports, and is left as it is.
 */
export function startTypesetter(): Typesetter {
  if (typesetter) return typesetter;
  const setBudget = (budget: number): void => {
    if (!process.versions.electron) setFlagsFromString(`--wasm-tiering-budget=${budget}`);
  };
  setBudget(TIERING_BUDGET.typst);
  try {
    return (typesetter = new Typesetter((name) => readFileSync(distPath('report', name))));
  } finally {
    setBudget(TIERING_BUDGET.usual);
  }
}
