import { createBirpc, type BirpcReturn } from 'birpc';
import { decode, encode } from '../../../core/codec';
import type { ServiceEvents, ServiceFunctions } from '../../../core/contract/protocol';
import type { Result } from '../../../core/result';
import type { Transport } from './transport';

/** The waits before each new attempt. A Sonde that was started again has another address, which this page never learns. */
const RETRY_MS = [500, 1000, 2000, 4000];

/** Once the link has stopped trying, `retry` starts it again. */
export type LinkState = { kind: 'up' | 'trying' } | { kind: 'stopped'; retry(): void };

const lost: Result = {
  ok: false,
  failure: { code: 'io', message: 'The window has lost its connection to Sonde. Every confirmed edit is saved.' },
};

/** The service's functions over a line that is opened again when it breaks. */
export function openLink(
  transport: Transport,
  events: ServiceEvents,
  onConnection: (state: LinkState) => void,
): ServiceFunctions {
  let remote: BirpcReturn<ServiceFunctions, ServiceEvents> | undefined;
  let failures = 0;

  function retry(): void {
    failures = 0;
    onConnection({ kind: 'trying' });
    open();
  }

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
          failures = 0;
          onConnection({ kind: 'up' });
        }
        receive(decode(bytes));
      },
      onClose() {
        remote = undefined;
        rpc.$close();
        events.working([]);
        if (failures === RETRY_MS.length) return onConnection({ kind: 'stopped', retry });
        onConnection({ kind: 'trying' });
        setTimeout(open, RETRY_MS[failures++]);
      },
    });
  }

  const orLost = async (reply?: Promise<Result>): Promise<Result> =>
    reply?.catch((error) => (remote ? Promise.reject(error) : lost)) ?? lost;

  open();
  return {
    call: (job, name, request) => orLost(remote?.call(job, name, request)),
    follow: (job) => orLost(remote?.follow(job)),
    cancel: (job) => void remote?.cancel(job),
  };
}
