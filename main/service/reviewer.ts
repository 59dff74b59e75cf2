import { existsSync, readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { fileError } from '../file-error';
import { writeAtomically } from './store/atomic-write';

const FILE = '.reviewer';

/** Who is answering. It is kept in the home folder, so that a project that is handed on does not answer in their name. */
export class Reviewer {
  private known?: string;

  constructor(private readonly home: string | undefined) {}

  /** Empty until a name is given. */
  get name(): string {
    const path = this.home && join(this.home, FILE);
    return (this.known ??= path && existsSync(path) ? readFileSync(path, 'utf8') : '');
  }

  async rename(name: string): Promise<void> {
    const { home } = this;
    this.known = name;
    if (home === undefined) return;
    await mkdir(home, { recursive: true, mode: 0o700 })
      .then(() => writeAtomically(join(home, FILE), name))
      .catch((error) => Promise.reject(fileError(error, 'write', home)));
  }
}
