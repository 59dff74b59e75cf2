import { existsSync, statSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { SondeError } from '../../core/errors';
import { formatOf, formatsOf, type OutputKind } from '../../core/formats/writers/formats';
import type { OutputTable } from '../../core/formats/writers/table';
import { writeTable } from '../../core/formats/writers/write-table';
import { fileError } from '../file-error';
import { readInput, type InputFile } from '../worker/read-input';
import { writeAtomically, type Content } from './store/atomic-write';
import { isProjectFile } from './store/log-format';
import type { Workspace } from './workspace';

/** An upload is read like any file, but it is a passing copy, so a project must not be saved into it. */
export type FileUse = 'read' | 'write' | 'upload';

/** The service's only way to the analyst's files. */
export class Files {
  private readonly chosen = { read: new Set<string>(), write: new Set<string>(), upload: new Set<string>() };
  private readonly inputs = new Set<string>();

  constructor(
    private readonly paths: 'any' | 'chosen',
    private readonly workspace: Workspace,
  ) {}

  allow(path: string, use: FileUse): void {
    this.chosen[use].add(resolve(path));
    if (use === 'upload') this.allow(path, 'read');
  }

  isUpload(path: string): boolean {
    return this.chosen.upload.has(resolve(path));
  }

  /** Refuses a path that the analyst did not choose for this use. */
  checkChosen(path: string, use: 'read' | 'write'): void {
    if (this.paths === 'any' || this.chosen[use].has(resolve(path))) return;
    throw new SondeError('invalid-input', `${path} is not a file that you chose. Choose it in the file dialog.`);
  }

  /** Checks a file that is about to be read, and shields it from exports. */
  async input(path: string): Promise<string> {
    this.checkChosen(path, 'read');
    await access(path, constants.R_OK).catch((error) => Promise.reject(fileError(error, 'read', path)));
    this.inputs.add(resolve(path));
    return path;
  }

  async read(path: string): Promise<InputFile> {
    return readInput(await this.input(path));
  }

  /** Checks that such a file could be written here, under this name, without destroying something that the work rests on. */
  async output(path: string, kind?: OutputKind): Promise<string> {
    this.checkChosen(path, 'write');
    if (kind) formatOf(path, formatsOf(kind, await this.workspace.project?.network()));
    try {
      await access(dirname(path));
      const existing = statSync(path, { throwIfNoEntry: false });
      if (existing?.isDirectory()) throw new SondeError('io', `Cannot write ${path}: it is a folder. Name a file.`);
      await access(existing ? path : dirname(path), constants.W_OK);
      if (existing?.isFile()) this.checkReplaceable(path, kind === 'project');
    } catch (error) {
      throw fileError(error, 'write', path);
    }
    return path;
  }

  /** Writes an export whole or not at all. */
  async write(path: string, content: Content): Promise<void> {
    await this.output(path);
    await writeAtomically(path, content).catch((error) => Promise.reject(fileError(error, 'write', path)));
  }

  /** In the format that the file's name asks for. */
  async writeTable(path: string, table: OutputTable): Promise<void> {
    await this.write(path, await writeTable(path, table));
  }

  private checkReplaceable(path: string, project: boolean): void {
    const refuse = (what: string): never => {
      throw new SondeError('invalid-input', `${path} is ${what}, and writing would destroy it. Choose another name.`);
    };
    if (isSameFile(path, this.workspace.project?.path)) refuse('the open project');
    if ([...this.inputs].some((input) => isSameFile(path, input))) refuse('an input file');
    if (!project && isProjectFile(path)) refuse('a Sonde project');
  }
}

/** Sees through links, and through names that differ only in case where the disk ignores it. */
export function isSameFile(first: string, second: string | undefined): boolean {
  if (second === undefined || !existsSync(first) || !existsSync(second)) return false;
  const [a, b] = [first, second].map((path) => statSync(path, { bigint: true }));
  return a.dev === b.dev && a.ino === b.ino;
}
