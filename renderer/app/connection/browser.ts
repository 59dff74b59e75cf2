import { SondeError } from '../../../core/contract';
import { unwrap, type Result } from '../../../core/result';
import type { Transport } from './transport';

/** Addresses are relative, because the page's own path holds the token. */
async function post<Reply>(action: 'upload' | 'reserve', name: string, body?: File): Promise<Reply> {
  const result: Result<Reply> = await fetch(`files/${action}?${new URLSearchParams({ name })}`, {
    method: 'POST',
    body,
  })
    .then((response) => response.json())
    .catch(() => {
      throw new SondeError(
        'io',
        `${name} could not be passed to Sonde. Check that it is a file, and that Sonde is still running.`,
      );
    });
  return unwrap(result);
}

async function adoptFile(file: File): Promise<string> {
  return (await post<{ path: string }>('upload', file.name, file)).path;
}

export const browserTransport: Transport = {
  kind: 'browser',

  open({ onMessage, onClose }) {
    const socket = new WebSocket(new URL('service', location.href).href.replace(/^http/, 'ws'));
    socket.binaryType = 'arraybuffer';
    socket.onmessage = ({ data }) => onMessage(new Uint8Array(data));
    socket.onclose = onClose;
    return { send: (bytes) => socket.send(bytes) };
  },

  async chooseFile(filters = []) {
    const input = Object.assign(document.createElement('input'), { type: 'file' });
    const extensions = filters.flatMap((filter) => filter.extensions);
    if (!extensions.includes('*')) input.accept = extensions.map((extension) => `.${extension}`).join(',');
    await new Promise((resolve) => {
      input.onchange = input.oncancel = resolve;
      input.click();
    });
    const file = input.files?.[0];
    return file && adoptFile(file);
  },

  adoptFile,

  async saveFile({ name }, write) {
    const { path, id } = await post<{ path: string; id: string }>('reserve', name);
    await write(path);
    Object.assign(document.createElement('a'), { href: `files/download?id=${id}`, download: name }).click();
    return true;
  },

  onCommand() {
    // A browser has no menu of Sonde's.
  },
};
