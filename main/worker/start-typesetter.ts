import { readFileSync } from 'node:fs';
import { Typesetter } from '../../core/report/typesetting/typesetter';
import { distPath } from '../paths';

let typesetter: Typesetter | undefined;

/** Kept for the thread's later reports, which then find Typst compiled. */
export function startTypesetter(): Typesetter {
  return (typesetter ??= new Typesetter((name) => readFileSync(distPath('report', name))));
}
