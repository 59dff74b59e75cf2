import { createBirpc } from 'birpc';
import { decode, encode } from '../../core/codec';
import { serviceEventNames, type ServiceEvents, type ServiceFunctions } from '../../core/contract/protocol';
import type { SondeService } from '../service';

/** A two-way stream of messages to one window. */
export interface Channel {
  send(bytes: Uint8Array): void;
  onMessage(listener: (bytes: Uint8Array) => void): void;
  onClose(listener: () => void): void;
  close(): void;
}

export function serveChannel(service: SondeService, channel: Channel): void {
  const functions: ServiceFunctions = {
    call: (job, name, request) => connection.call(String(job), String(name), request),
    follow: (job) => connection.follow(job),
    cancel: (job) => connection.cancel(job),
  };
  const window = createBirpc<ServiceEvents, ServiceFunctions>(functions, {
    post: (message) => channel.send(encode(message)),
    on: (receive) =>
      channel.onMessage(async (bytes) => {
        try {
          await receive(decode(bytes));
        } catch {
          // Whatever sent this does not speak the protocol.
          channel.close();
        }
      }),
    eventNames: serviceEventNames,
    timeout: -1,
  });
  const connection = service.connect(window);
  channel.onClose(connection.disconnect);
}
