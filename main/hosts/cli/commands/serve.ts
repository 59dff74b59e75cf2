import * as z from 'zod';
import { parameter } from '../../../../core/contract';
import { serveWorkbench } from '../../serve';
import { defineCommand } from '../command';

const serveFlags = z.object({
  port: parameter(z.int().min(0).max(65535).optional(), {
    title: 'Port',
    description: 'The port on 127.0.0.1. Unset, a free one is found.',
  }),
  open: parameter(z.boolean().default(true), {
    title: 'Open',
    description: 'open the address in the default browser.',
  }),
});

export default defineCommand({
  arguments: { '[project]': 'A project to work on where it is, or a graph file to start one from.' },
  flags: { serve: serveFlags },
  run: ({ args: [file], flags, output }) =>
    serveWorkbench({
      ...serveFlags.parse(flags.serve),
      file,
      onWarning: (warning) => output.warn(warning),
      onReady(url, home) {
        output.result({ url }, () => `Sonde is at ${url}`);
        output.note(`New projects are saved in ${home}. Press Ctrl+C to stop.`);
      },
    }),
});
