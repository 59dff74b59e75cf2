import { createReadStream, createWriteStream, mkdtempSync } from 'node:fs';
import { mkdir, rm, stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { SondeError } from '../../../core/contract';
import { fileError } from '../../file-error';
import type { SondeService } from '../../service';

const MAX_UPLOAD_BYTES = 2 ** 31 - 1;

/**
 * The browser's own dialogs choose the files, and never tell a page their paths. So files come and go through a private
 * temporary folder, and those in it are the only paths that a page can make the service use.
 */
export class Transfers {
  private readonly folder = mkdtempSync(join(tmpdir(), 'sonde-'));
  private readonly downloads = new Map<string, string>();

  constructor(private readonly service: SondeService) {}

  async upload(name: string, request: IncomingMessage): Promise<{ path: string }> {
    if (!(Number(request.headers['content-length']) <= MAX_UPLOAD_BYTES)) {
      throw new SondeError('too-large', `${name} is larger than 2 GiB, the most that Sonde reads.`);
    }
    const path = await this.newPath(name);
    try {
      await pipeline(request, createWriteStream(path));
    } catch (error) {
      await rm(path, { force: true });
      throw fileError(error, 'write', path);
    }
    this.service.allow(path, 'upload');
    return { path };
  }

  /** A path for the service to write to, and the id under which it can then be downloaded. */
  async reserve(name: string): Promise<{ path: string; id: string }> {
    const path = await this.newPath(name);
    const id = basename(dirname(path));
    this.downloads.set(id, path);
    this.service.allow(path, 'write');
    return { path, id };
  }

  async download(id: string, response: ServerResponse): Promise<void> {
    const path = this.downloads.get(id);
    const written = path && (await stat(path).catch(() => undefined));
    if (!written) return void response.writeHead(404).end();
    const name = encodeURIComponent(basename(path)).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
    response.writeHead(200, {
      'Content-Type': 'application/octet-stream',
      'Content-Length': written.size,
      'Content-Disposition': `attachment; filename*=UTF-8''${name}`,
      'Cache-Control': 'no-store',
    });
    await pipeline(createReadStream(path), response);
  }

  close(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true });
  }

  private async newPath(name: string): Promise<string> {
    const folder = join(this.folder, crypto.randomUUID());
    await mkdir(folder, { recursive: true, mode: 0o700 });
    return join(folder, name.replace(/[\p{Cc}<>:"/\\|?*]/gu, '_').replace(/^\.*$/, 'file'));
  }
}
