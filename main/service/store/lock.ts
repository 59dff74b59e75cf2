import { readFileSync } from 'node:fs';
import { mkdir, readdir, rm, rmdir, stat, utimes, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { SondeError } from '../../../core/errors';
import { systemCode } from '../../file-error';

const HEARTBEAT_MS = 10_000;
const SILENCE_MS = 60_000;
const ATTEMPTS = 4;

interface Claim {
  pid: number;
  /** When the process started, which tells it from a later one with the same pid. Empty where the system won't say. */
  started: string;
  host: string;
}

/**
 * The right to write one project. Each opener puts a claim in the folder PROJECT.lock and then looks for a living holder,
 * so two that arrive together cannot both win, and clearing a dead process's claim cannot remove a living one.
 */
export class ProjectLock {
  private readonly heartbeat: NodeJS.Timeout;

  private constructor(
    /** Also holds temporary files, so those of a killed process go when its claim does. */
    readonly folder: string,
    private readonly claim: string,
  ) {
    this.heartbeat = setInterval(() => utimes(claim, new Date(), new Date()).catch(() => {}), HEARTBEAT_MS).unref();
  }

  static async acquire(path: string): Promise<ProjectLock> {
    const folder = `${path}.lock`;
    const name = ['claim', process.pid, startOf(process.pid) ?? '', crypto.randomUUID(), thisHost()].join('_');
    for (let attempt = 1; ; attempt++) {
      await stake(folder, name);
      const others = (await readdir(folder)).filter((entry) => entry !== name);
      const holder = await findLiving(folder, others);
      if (!holder) {
        const leftovers = others.filter((entry) => /^(claim_|\.sonde-)/.test(entry));
        await Promise.all(leftovers.map((entry) => rm(join(folder, entry), { force: true })));
        return new ProjectLock(folder, join(folder, name));
      }
      await rm(join(folder, name), { force: true });
      if (attempt === ATTEMPTS) throw inUseError(path, holder);
      // The holder may be another newcomer, who has stepped back too.
      await delay(10 + 50 * Math.random());
    }
  }

  /** False once another machine has taken the project over, after this one slept for longer than `SILENCE_MS`. */
  async isHeld(): Promise<boolean> {
    return stat(this.claim).then(
      () => true,
      () => false,
    );
  }

  async release(): Promise<void> {
    clearInterval(this.heartbeat);
    await rm(this.claim, { force: true });
    await rmdir(this.folder).catch(() => {});
  }
}

async function stake(folder: string, name: string): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    await mkdir(folder).catch((error) => systemCode(error) === 'EEXIST' || Promise.reject(error));
    try {
      return await writeFile(join(folder, name), '');
    } catch (error) {
      // The last holder can remove the folder between the two steps.
      if (systemCode(error) !== 'ENOENT' || attempt === ATTEMPTS) throw error;
    }
  }
}

async function findLiving(folder: string, entries: string[]): Promise<Claim | undefined> {
  for (const entry of entries) {
    const [, pid, started, host] = /^claim_(\d+)_(\d*)_[^_]+_(.*)$/.exec(entry) ?? [];
    const touched = pid && (await stat(join(folder, entry)).catch(() => undefined));
    const claim = { pid: Number(pid), started, host };
    if (touched && isLiving(claim, Date.now() - touched.mtimeMs < SILENCE_MS)) return claim;
  }
  return undefined;
}

function isLiving({ pid, started, host }: Claim, recentlyTouched: boolean): boolean {
  if (host !== thisHost()) return recentlyTouched;
  if (started) return startOf(pid) === started;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (systemCode(error) === 'ESRCH') return false;
  }
  return recentlyTouched;
}

/** From Linux's /proc/PID/stat. Nothing on other systems, and for a process that is gone or a zombie. */
function startOf(pid: number): string | undefined {
  try {
    const text = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
    return fields[0] === 'Z' ? undefined : fields[19];
  } catch {
    return undefined;
  }
}

function thisHost(): string {
  return hostname().replace(/[^\w.-]/g, '-');
}

function inUseError(path: string, { pid, host }: Claim): SondeError {
  const where = host === thisHost() ? `process ${pid}` : `on ${host}`;
  return new SondeError('io', `${path} is open in another Sonde (${where}). Close it there and try again.`);
}
