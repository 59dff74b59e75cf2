import { createBirpc, type BirpcReturn } from 'birpc';
import { decode, encode } from '../../../core/contract/codec';
import type { Outcome, ServiceEvents, ServiceFunctions } from '../../../core/contract/protocol';
import type { Transport } from './transport';

const RETRY_MS = 1000;

const lost: Outcome = {
  ok: false,
  failure: { code: 'io', message: 'The window has lost its connection to Sonde. Every confirmed edit is saved.' },
};

/** The service's functions over a line that is opened again whenever it breaks. */
export function openLink(
  transport: Transport,
  events: ServiceEvents,
  onConnection: (up: boolean) => void,
): ServiceFunctions {
  let remote: BirpcReturn<ServiceFunctions, ServiceEvents> | undefined;

  function open(): void {
    let receive: (message: unknown) => void;
    const rpc = createBirpc<ServiceFunctions, ServiceEvents>(events, {
      post: (message) => line.send(encode(message)),
      on: (listener) => (receive = listener),
      eventNames: ['cancel'],
      timeout: -1,
    });
    const line = transport.open({
      onMessage(bytes) {
        // The service speaks first, so its first message shows that the line is up.
        if (!remote) {
          remote = rpc;
          onConnection(true);
        }
        receive(decode(bytes));
      },
      onClose() {
        remote = undefined;
        rpc.$close();
        events.working([]);
        onConnection(false);
        setTimeout(open, RETRY_MS);
      },
    });
  }

  open();
  return {
    call: async (job, name, request) =>
      remote?.call(job, name, request).catch((error) => (remote ? Promise.reject(error) : lost)) ?? lost,
    cancel: (job) => void remote?.cancel(job),
  };
}
