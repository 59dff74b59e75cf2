import { SondeError } from '../../../core/contract';
import { SERVICE_PORT, type DesktopBridge } from '../../../core/contract/desktop';
import type { Transport } from './transport';

export function desktopTransport(bridge: DesktopBridge): Transport {
  return {
    kind: 'desktop',

    open({ onMessage, onClose }) {
      let port: MessagePort | undefined;
      const receivePort = ({ source, data, ports }: MessageEvent): void => {
        if (source !== window || data !== SERVICE_PORT) return;
        window.removeEventListener('message', receivePort);
        [port] = ports;
        port.onmessage = (event) => onMessage(event.data);
        // Electron's ports report that the other end has gone.
        port.addEventListener('close', onClose);
      };
      window.addEventListener('message', receivePort);
      bridge.requestPort();
      // A view would be cloned with the whole buffer behind it.
      return { send: (bytes) => port?.postMessage(bytes.slice()) };
    },

    chooseFile: (filters) => bridge.chooseFile(filters),

    async adoptFile(file) {
      const path = await bridge.adoptFile(file);
      if (path) return path;
      throw new SondeError('io', `${file.name} is not a file on a disk. Save it first, and then open it.`);
    },

    async saveFile(request, write) {
      const path = await bridge.chooseTarget(request);
      if (path !== undefined) await write(path);
      return path !== undefined;
    },

    onCommand(listener) {
      bridge.onCommand((command) => {
        // In a text field, the menu's Undo and Redo are the field's own.
        const typing = document.activeElement?.matches('textarea, input:not([type=checkbox], [type=radio])');
        if (typing && (command.kind === 'undo' || command.kind === 'redo')) document.execCommand(command.kind);
        else listener(command);
      });
    },
  };
}
