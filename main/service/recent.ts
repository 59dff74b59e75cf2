import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { writeAtomically } from './store/atomic-write';
import { Turns } from './turns';

const KEPT = 30;

const savedList = z.array(
  z.object({ path: z.string(), name: z.string(), opened: z.number(), origins: z.array(z.string()).default([]) }),
);

/** `origins` are the SHA-256 of the files that the project was made from. */
type Entry = z.infer<typeof savedList>[number];

/** Where the workbench keeps new projects. Not under Documents, which many systems copy to a cloud. */
export function defaultHome(): string {
  return process.env.SONDE_HOME || join(homedir(), 'Sonde');
}

/** A convenience, so a list that cannot be read or written never stands in the way of a project. */
export class RecentProjects {
  private readonly turns = new Turns();

  constructor(private readonly home: string | undefined) {}

  /** Newest first. A project on a disk that is not connected just now is hidden, not forgotten. */
  async list(): Promise<Entry[]> {
    return (await this.turns.take(() => this.read())).filter(({ path }) => existsSync(path));
  }

  /** A project that has moved takes over the entry for its `former` path. */
  add(path: string, name: string, { origins = [] as string[], former = path } = {}): Promise<void> {
    return this.replace([path, former], (older) => [
      { path, name, opened: Date.now(), origins: [...new Set([...(older?.origins ?? []), ...origins])] },
    ]);
  }

  forget(path: string): Promise<void> {
    return this.replace([path], () => []);
  }

  private async read(): Promise<Entry[]> {
    if (this.home === undefined) return [];
    return readFile(join(this.home, '.recent.json'), 'utf8')
      .then((text) => savedList.parse(JSON.parse(text)))
      .catch(() => []);
  }

  private async replace(paths: string[], newest: (older?: Entry) => Entry[]): Promise<void> {
    const { home } = this;
    if (home === undefined) return;
    await this.turns
      .take(async () => {
        const entries = await this.read();
        const older = entries.find(({ path }) => path === paths.at(-1));
        const others = entries.filter(({ path }) => !paths.includes(path));
        await mkdir(home, { recursive: true, mode: 0o700 });
        await writeAtomically(join(home, '.recent.json'), JSON.stringify([...newest(older), ...others].slice(0, KEPT)));
      })
      .catch(() => {});
  }
}
