import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import type { RecentProject } from '../../core/contract/project';
import { writeAtomically } from './store/atomic-write';
import { Turns } from './turns';

const KEPT = 30;

const savedList = z.array(z.object({ path: z.string(), name: z.string(), opened: z.number() }));

/** Where the workbench keeps new projects. Not under Documents, which many systems copy to a cloud. */
export function defaultHome(): string {
  return process.env.SONDE_HOME || join(homedir(), 'Sonde');
}

/** A convenience, so a list that cannot be read or written never stands in the way of a project. */
export class RecentProjects {
  private readonly turns = new Turns();

  constructor(private readonly home: string | undefined) {}

  /** Newest first. A project on a disk that is not connected just now is hidden, not forgotten. */
  async list(): Promise<RecentProject[]> {
    return (await this.turns.take(() => this.read())).filter(({ path }) => existsSync(path));
  }

  add(path: string, name: string): Promise<void> {
    return this.replace(path, [{ path, name, opened: Date.now() }]);
  }

  forget(path: string): Promise<void> {
    return this.replace(path, []);
  }

  private async read(): Promise<RecentProject[]> {
    if (this.home === undefined) return [];
    return readFile(join(this.home, '.recent.json'), 'utf8')
      .then((text) => savedList.parse(JSON.parse(text)))
      .catch(() => []);
  }

  private async replace(path: string, newest: RecentProject[]): Promise<void> {
    const { home } = this;
    if (home === undefined) return;
    await this.turns
      .take(async () => {
        const others = (await this.read()).filter((project) => project.path !== path);
        await mkdir(home, { recursive: true, mode: 0o700 });
        await writeAtomically(join(home, '.recent.json'), JSON.stringify([...newest, ...others].slice(0, KEPT)));
      })
      .catch(() => {});
  }
}
