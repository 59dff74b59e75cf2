import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { SERVICE_PORT, type DesktopBridge } from '../../../core/contract/desktop';
import { ipc } from './ipc';

// A port cannot cross the context bridge, but it can be posted to the page's own window.
ipcRenderer.on(ipc.port, ({ ports }) => window.postMessage(SERVICE_PORT, '*', ports));

const bridge: DesktopBridge = {
  requestPort: () => void ipcRenderer.invoke(ipc.port),
  chooseFile: (filters) => ipcRenderer.invoke(ipc.chooseFile, filters),
  chooseTarget: (request) => ipcRenderer.invoke(ipc.chooseTarget, request),
  // Only a file that the analyst dropped has a path, so the page cannot name one of its own.
  adoptFile: (file) => ipcRenderer.invoke(ipc.adoptFile, webUtils.getPathForFile(file as File)),
  onCommand(listener) {
    ipcRenderer.on(ipc.command, (_, command) => listener(command));
    void ipcRenderer.invoke(ipc.listen);
  },
};

contextBridge.exposeInMainWorld('sondeDesktop', bridge);
