import { mkdtemp, open, rmdir } from 'node:fs/promises';
import { systemCode } from '../../file-error';

const REFUSALS = ['EACCES', 'EPERM', 'EROFS'];

/**
 * False for a project that may not be written, or whose folder cannot take the lock. Both are tried, since `fs.access`
 * knows nothing of the access lists of Windows and of network shares. Any other failure is left for opening to explain.
 */
export async function isWritable(path: string): Promise<boolean> {
  try {
    await (await open(path, 'r+')).close();
    await rmdir(await mkdtemp(`${path}.`));
    return true;
  } catch (error) {
    return !REFUSALS.includes(systemCode(error) ?? '');
  }
}
