import { SondeError } from '../core/errors';

const noPermission = 'permission is denied. Choose another place, or change its permissions';
const heldOpen = 'another program has it open, or it is read-only. Close it there, or choose another name';
const noSpace = 'the disk is full. Free some space and try again';

const causes: Record<string, string> = {
  ENOENT: 'there is no such file or folder. Check the path',
  ENOTDIR: 'part of the path is not a folder. Check the path',
  EISDIR: 'it is a folder. Name a file',
  EACCES: noPermission,
  EPERM: noPermission,
  EROFS: 'the disk is read-only. Choose another place',
  ENOSPC: noSpace,
  EDQUOT: noSpace,
  EFBIG: 'the file would be larger than this disk allows. Choose another place',
  EBUSY: 'another program is using it. Close it there and try again',
  ENAMETOOLONG: 'the name is too long. Choose a shorter one',
  ERR_FS_FILE_TOO_LARGE: 'it is larger than 2 GiB, the most that Sonde reads. Split it or compress it',
};

export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && !(error instanceof SondeError) ? (error as NodeJS.ErrnoException).code : undefined;
}

/** Puts a failure of the file system into the analyst's words. Any other error is returned as it is. */
export function fileError(error: unknown, action: 'read' | 'write' | 'open' | 'save', path: string): unknown {
  const code = systemCode(error);
  if (code === undefined || !(code in causes || 'syscall' in (error as Error))) return error;
  // Windows says EPERM of replacing a file that is open elsewhere. The folder took the temporary file, so it is not that.
  const isHeld = code === 'EPERM' && (error as NodeJS.ErrnoException).syscall === 'rename';
  const cause = isHeld ? heldOpen : (causes[code] ?? `the system reports ${code}`);
  return new SondeError('io', `Cannot ${action} ${path}: ${cause}.`);
}
