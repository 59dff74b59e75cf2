/** Every channel between the preload script and the main process. */
export const ipc = {
  port: 'sonde:port',
  chooseFile: 'sonde:choose-file',
  chooseTarget: 'sonde:choose-target',
  adoptFile: 'sonde:adopt-file',
  listen: 'sonde:listen',
  command: 'sonde:command',
} as const;
