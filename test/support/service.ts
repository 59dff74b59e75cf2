import { onTestFinished } from 'vitest';
import type { Graph } from '../../core/graph/graph';
import type { Network } from '../../core/graph/network';
import { SondeService, type ServiceOptions } from '../../main/service';
import { connectLocally } from '../../main/service/local-client';
import { scratchFile, scratchFolder } from './scratch';

/** A network whose nodes are named n0, n1, … */
export function networkOf(graph: Graph, attributes: Network['attributes'] = []): Network {
  return { ids: Array.from({ length: graph.offsets.length - 1 }, (_, node) => `n${node}`), graph, attributes };
}

/** A service in this thread, with a scratch folder for new projects. It is closed when the test ends. */
export async function startService({ network, ...options }: Partial<ServiceOptions> & { network?: Network } = {}) {
  const folder = scratchFolder();
  const host = new SondeService({ home: folder, paths: 'any', threading: 'none', ...options });
  onTestFinished(() => host.close());
  const opened = network && (await host.createProject({ name: 'Test', network }));
  return {
    ...connectLocally(host),
    host,
    folder,
    /** The project made from `network`, for edits that no call makes. */
    opened: opened!,
    file: async (name: string, content: string | Uint8Array) => scratchFile(name, content, folder),
  };
}
