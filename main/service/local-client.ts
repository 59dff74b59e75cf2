import { createClient, type Client, type ClientListeners } from '../../core/client/client';
import type { ProjectState } from '../../core/contract/protocol';
import { SondeError } from '../../core/errors';
import type { SondeService } from '.';

export interface LocalClient extends Client {
  /** The open project as it is now. */
  project(): ProjectState;
}

let jobs = 0;

/** A client in the service's own thread: calls are direct, and nothing is copied. */
export function connectLocally(service: SondeService, { onJobs }: Pick<ClientListeners, 'onJobs'> = {}): LocalClient {
  const client = createClient(
    (events) => service.connect(events),
    () => `local-${jobs++}`,
    { onJobs },
  );
  return {
    ...client,
    project() {
      const state = service.project;
      if (!state) throw new SondeError('invalid-input', 'No project is open. Name a graph or a project.');
      return state;
    },
  };
}
