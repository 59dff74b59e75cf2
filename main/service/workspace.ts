import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { ProjectState, ServiceEvents } from '../../core/contract/protocol';
import { SondeError } from '../../core/errors';
import type { Network } from '../../core/graph/network';
import { createDocument } from '../../core/project/document';
import { attempt } from '../../core/result';
import { fileError } from '../file-error';
import { cancelledError } from '../worker/monitor';
import { OpenProject, type Recipe } from './open-project';
import { RecentProjects } from './recent';
import { Reviewer } from './reviewer';
import { addChunk, type Chunks } from './store/chunk-store';
import type { ProjectFile } from './store/project-file';
import type { Contents } from './store/read-project';
import { isWritable } from './store/writable';
import { Turns } from './turns';

/** One request from a host, with the calls that it makes in turn. It belongs to one project, and ends with it. */
export interface RequestScope {
  project?: OpenProject;
  readonly cancellation: AbortController;
}

export interface NewProject {
  name: string;
  network: Network;
  recipe?: Recipe;
}

/** A command on a graph file never needs the file format. */
const loadStore = (): Promise<typeof import('./store/project-file')> => import('./store/project-file');
const loadSalvage = (): Promise<typeof import('./store/salvage')> => import('./store/salvage');

/** Which project is open. Opening one that fails leaves the present one as it was. */
export class Workspace {
  project?: OpenProject;
  readonly recent: RecentProjects;
  readonly reviewer: Reviewer;
  private readonly scopes = new Set<RequestScope>();
  private readonly turns = new Turns();

  constructor(
    private readonly home: string | undefined,
    private readonly events: Pick<ServiceEvents, 'changed'> & {
      opened(project?: ProjectState, by?: RequestScope): void;
    },
  ) {
    this.recent = new RecentProjects(home);
    this.reviewer = new Reviewer(home);
  }

  async attend<Result>(work: (scope: RequestScope) => Promise<Result>): Promise<Result> {
    const scope = { project: this.project, cancellation: new AbortController() };
    this.scopes.add(scope);
    return work(scope).finally(() => this.scopes.delete(scope));
  }

  /** The project gets a file at once, so there is no unsaved state to lose. */
  create(scope: RequestScope, { name, network, recipe }: NewProject): Promise<OpenProject> {
    return this.turns.take(async () => {
      if (scope.cancellation.signal.aborted) throw cancelledError();
      const chunks: Chunks = new Map();
      const document = createDocument(name, addChunk(chunks, network));
      recipe?.(document, (value) => addChunk(chunks, value));
      return this.adopt(scope, { chunks, history: { document, done: [], undone: [] } });
    });
  }

  /** Returns what the analyst should be told. */
  open(scope: RequestScope, path: string, { copy = false, salvage = false }): Promise<string[]> {
    return this.turns.take(async () => {
      const { ProjectFile, readProject } = await loadStore();
      if (salvage) {
        const { contents, warnings } = (await loadSalvage()).salvageProject(path);
        await this.adopt(scope, contents);
        return warnings;
      }
      const readOnly = !copy && this.home !== undefined && !(await isWritable(path));
      if (copy || readOnly) {
        const project = await this.adopt(scope, readProject(path));
        if (project.path)
          await this.recent.add(project.path, project.document.name, { origins: [await digestOf(path)] });
        return readOnly ? [`${path} is read-only, so your work is saved in ${project.path}.`] : [];
      }
      const { file, contents } = await ProjectFile.open(path);
      await this.switchTo(scope, new OpenProject(contents, file, this.events.changed));
      return contents.torn ? ['Sonde had stopped in the middle of saving an edit. Every edit before it is here.'] : [];
    });
  }

  /** Opens the recent project that was made from a file with these contents, if there is one and it can be opened. */
  async resume(scope: RequestScope, path: string): Promise<boolean> {
    const recent = await this.recent.list();
    const digest = recent.length > 0 && (await digestOf(path));
    const made = recent.find(({ origins }) => digest && origins.includes(digest));
    if (!made) return false;
    return made.path === this.project?.path || (await attempt(() => this.open(scope, made.path, {}))).ok;
  }

  async isSalvageable(path: string): Promise<boolean> {
    const { salvageProject } = await loadSalvage();
    const salvaged = await attempt(() => salvageProject(path));
    return salvaged.ok && salvaged.value.warnings.length > 0;
  }

  async saveAs(project: OpenProject, path: string, overwrite: boolean): Promise<void> {
    const older = project.path;
    await project.moveTo((contents) => createFile(path, contents, overwrite));
    // Listed under the same name, the file left behind would be taken for the latest.
    await this.recent.add(project.path!, project.document.name, { former: older });
  }

  async saveCopy(project: OpenProject, path: string, overwrite: boolean): Promise<void> {
    await (await createFile(path, project.withoutHistory(), overwrite)).close();
  }

  close(scope?: RequestScope): Promise<void> {
    return this.turns.take(() => this.switchTo(scope, undefined));
  }

  private async adopt(scope: RequestScope, contents: Contents): Promise<OpenProject> {
    const file = this.home === undefined ? undefined : await createFileIn(this.home, contents);
    const project = new OpenProject(contents, file, this.events.changed);
    // A deleted project may have had this path, and what that was made from says nothing of this one.
    if (project.path) await this.recent.forget(project.path);
    await this.switchTo(scope, project);
    return project;
  }

  private async switchTo(scope: RequestScope | undefined, project: OpenProject | undefined): Promise<void> {
    const older = this.project;
    for (const other of this.scopes)
      if (other !== scope && older && other.project === older) other.cancellation.abort();
    await older?.close();
    const origins = [project?.document.data.source?.graph.sha256 ?? []].flat();
    if (project?.path) await this.recent.add(project.path, project.document.name, { origins });
    this.project = project;
    if (scope) scope.project = project;
    if (older || project) this.events.opened(project?.state, scope);
  }
}

async function digestOf(path: string): Promise<string> {
  const hash = createHash('sha256');
  await pipeline(createReadStream(path), hash).catch((error) => Promise.reject(fileError(error, 'read', path)));
  return hash.digest('hex');
}

async function createFile(path: string, contents: Contents, overwrite: boolean): Promise<ProjectFile> {
  const file = await (await loadStore()).ProjectFile.create(path, contents, { overwrite });
  if (file) return file;
  throw new SondeError('invalid-input', `${path} exists already. Choose another name, or have it replaced (--force).`);
}

/** Named after the project, with a number where that name is taken. */
async function createFileIn(folder: string, contents: Contents): Promise<ProjectFile> {
  await mkdir(folder, { recursive: true, mode: 0o700 }).catch((error) =>
    Promise.reject(fileError(error, 'write', folder)),
  );
  const { ProjectFile } = await loadStore();
  const stem = fileStem(contents.history.document.name);
  for (let number = 1; ; number++) {
    const path = join(folder, `${stem}${number > 1 ? ` ${number}` : ''}.sonde`);
    const file = existsSync(path) ? undefined : await ProjectFile.create(path, contents);
    if (file) return file;
  }
}

/** A name that every system accepts for a file. */
function fileStem(name: string): string {
  const plain = name.replace(/[\p{Cc}<>:"/\\|?*]/gu, ' ').replace(/^[\s.]+/, '');
  const stem = [...plain].slice(0, 50).join('').trim();
  return /^(|con|prn|aux|nul|com\d|lpt\d)$/i.test(stem) ? `Project ${stem}`.trim() : stem;
}
