import { open, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import stubborn from 'stubborn-fs';

export type Content = string | Uint8Array | Iterable<string | Uint8Array>;

const BATCH_LENGTH = 1 << 18;
/** On Windows a virus scanner or an indexer holds a new file for a moment, and renaming fails meanwhile. */
const RENAME_RETRIES = { timeout: 2000 };

/**
 * Writes to a temporary file, flushes it to the disk and renames it, so the path holds the older file or the whole
 * newer one at every moment. A link is followed, and an older file's permissions are kept.
 */
export async function writeAtomically(path: string, content: Content, temporaryFolder?: string): Promise<void> {
  const data = typeof content === 'string' || content instanceof Uint8Array ? content : inBatches(content);
  const older = await stat(path).catch(() => undefined);
  // Renaming over a pipe or a device, such as /dev/stdout, would replace it.
  if (older && !older.isFile()) return writeFile(path, data);

  const target = older ? await realpath(path) : path;
  const temporary = join(temporaryFolder ?? dirname(target), `.sonde-${crypto.randomUUID()}.tmp`);
  try {
    const file = await open(temporary, 'wx', older?.mode);
    try {
      // Some disks, such as FAT, have no permissions to set.
      if (older) await file.chmod(older.mode).catch(() => {});
      await writeFile(file, data);
      await file.sync();
    } finally {
      await file.close();
    }
    await stubborn.retry.rename(RENAME_RETRIES)(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
  await syncFolder(dirname(target));
}

/** Joins short texts, such as the lines of a table, since each piece costs a system call. */
function* inBatches(pieces: Iterable<string | Uint8Array>): Generator<string | Uint8Array> {
  let text = '';
  for (const piece of pieces) {
    if (typeof piece === 'string') text += piece;
    if (typeof piece === 'string' && text.length < BATCH_LENGTH) continue;
    if (text) yield text;
    if (typeof piece !== 'string') yield piece;
    text = '';
  }
  if (text) yield text;
}

/** Makes a rename survive a power cut. Windows and some network disks cannot flush a folder, and need not. */
async function syncFolder(path: string): Promise<void> {
  const folder = await open(path, 'r').catch(() => undefined);
  await folder?.sync().catch(() => {});
  await folder?.close();
}
