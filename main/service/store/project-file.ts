import { existsSync } from 'node:fs';
import { open, realpath, type FileHandle } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { encode } from '../../../core/codec';
import { SondeError } from '../../../core/errors';
import { chunkIdsIn } from '../../../core/project/chunks';
import type { Change } from '../../../core/project/history';
import { fileError } from '../../file-error';
import { writeAtomically } from './atomic-write';
import type { Chunk, Chunks } from './chunk-store';
import { ProjectLock } from './lock';
import { CONFIRMED_OFFSET, confirmedMark, fileHeader, HEADER_LENGTH, readAt, record, totalLength } from './log-format';
import { readProject, type Contents, type ReadProject } from './read-project';

export { readProject };

/** Compacting waits until the file has doubled and gained this much, so its cost stays a share of the writing. */
const SLACK_BYTES = 1 << 20;
const STAMPED_BYTES = 4096;

/** A locked .sonde file that edits are appended to. Its methods are called one at a time. */
export class ProjectFile {
  private end = 0;
  private compactAt = 0;
  /** What the file looked like after this program last wrote it. */
  private stamp = '';
  /** A file of an older format is written anew at its first edit, so that looking at it changes nothing. */
  private outdated = false;

  private constructor(
    readonly path: string,
    private lock: ProjectLock,
  ) {}

  static open(path: string): Promise<{ file: ProjectFile; contents: ReadProject }> {
    return ProjectFile.locked(path, 'open', async (file) => {
      await (await open(path, 'r+')).close();
      const contents = readProject(path);
      await file.note(contents.end, contents.liveLength);
      file.outdated = contents.outdated;
      return { file, contents };
    });
  }

  /** Returns nothing if a file is there already and may not be replaced. */
  static create(path: string, contents: Contents, { overwrite = false } = {}): Promise<ProjectFile | undefined> {
    return ProjectFile.locked(path, 'save', async (file) => {
      if (!overwrite && existsSync(path)) return void (await file.close());
      await file.rewrite(contents);
      return file;
    });
  }

  private static async locked<Result>(
    path: string,
    action: 'open' | 'save',
    use: (file: ProjectFile) => Promise<Result>,
  ): Promise<Result> {
    let lock: ProjectLock | undefined;
    try {
      const real = existsSync(path) ? await realpath(path) : join(await realpath(dirname(path)), basename(path));
      lock = await ProjectLock.acquire(real);
      return await use(new ProjectFile(real, lock));
    } catch (error) {
      await lock?.release();
      throw fileError(error, action, path);
    }
  }

  get wantsCompacting(): boolean {
    return this.end > this.compactAt;
  }

  /** Resolves once the change is on the disk. If it fails, the file holds what it held. */
  async append(change: Change, added: Chunks, before: Contents): Promise<void> {
    const parts = [...[...added].flatMap(chunkRecord), ...record('change', encode(change))];
    try {
      await this.checkStillOurs(before);
      if (this.outdated) await this.rewrite(before);
      const handle = await open(this.path, 'r+');
      await this.appendTo(handle, parts).finally(() => handle.close());
    } catch (error) {
      throw fileError(error, 'save', this.path);
    }
  }

  /** Replaces the log by one snapshot. A failure costs nothing but space, so it is only put off. */
  async compact(contents: Contents): Promise<void> {
    try {
      await this.checkStillOurs(contents);
      await this.rewrite(contents);
    } catch {
      this.compactAt = 2 * this.end;
    }
  }

  close(): Promise<void> {
    return this.lock.release();
  }

  private async appendTo(handle: FileHandle, parts: Uint8Array[]): Promise<void> {
    try {
      // Drops what a crash left half written.
      await handle.truncate(this.end);
      const bytes = Buffer.concat(parts);
      for (let at = 0; at < bytes.length;) {
        at += (await handle.write(bytes, at, bytes.length - at, this.end + at)).bytesWritten;
      }
      await handle.datasync();
      this.end += bytes.length;
      // The mark moves only after the flush, so it is never ahead of the disk. Lagging behind does no harm.
      const mark = confirmedMark(this.end);
      await handle.write(mark, 0, mark.length, CONFIRMED_OFFSET).catch(() => {});
    } catch (error) {
      await handle.truncate(this.end).catch(() => {});
      throw error;
    } finally {
      this.stamp = await stampOf(this.path);
    }
  }

  private async checkStillOurs(contents: Contents): Promise<void> {
    if (!(await this.lock.isHeld())) {
      await this.lock.release();
      this.lock = await ProjectLock.acquire(this.path);
    }
    // A file that was moved or deleted while open is written again, since all of it is in memory.
    if (!existsSync(this.path)) return this.rewrite(contents);
    if ((await stampOf(this.path)) === this.stamp) return;
    throw new SondeError(
      'io',
      `${this.path} was changed by another program, so this edit was not saved. Save the project under another name, or close it and open it again.`,
    );
  }

  private async rewrite({ history, chunks }: Contents): Promise<void> {
    const live = chunkIdsIn(history);
    const parts = [
      ...[...chunks].filter(([id]) => live.has(id)).flatMap(chunkRecord),
      ...record('snapshot', encode(history)),
    ];
    const length = HEADER_LENGTH + totalLength(parts);
    await writeAtomically(this.path, [fileHeader(length), ...parts], this.lock.folder);
    this.outdated = false;
    await this.note(length, length);
  }

  private async note(end: number, liveLength: number): Promise<void> {
    this.end = end;
    this.compactAt = 2 * liveLength + SLACK_BYTES;
    this.stamp = await stampOf(this.path);
  }
}

function chunkRecord([id, chunk]: [string, Chunk]): Uint8Array[] {
  return record('chunk', Buffer.from(id, 'latin1'), 'bytes' in chunk ? chunk.bytes : encode(chunk.value));
}

/**
 * The file's length and its last bytes, where any edit would show. Backup and sync programs change a file's times, and
 * even its inode, without changing a byte.
 */
async function stampOf(path: string): Promise<string> {
  const handle = await open(path, 'r');
  try {
    const { size } = await handle.stat();
    return `${size}:${crc32(readAt(handle.fd, Math.max(0, size - STAMPED_BYTES), STAMPED_BYTES))}`;
  } finally {
    await handle.close();
  }
}
