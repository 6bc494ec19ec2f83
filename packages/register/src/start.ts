// The first thread to load `register` makes the process's tally and runs its endpoint. The threads that it
// starts count in that tally.
import { randomUUID } from 'node:crypto';
import { subscribe } from 'node:diagnostics_channel';
import { BroadcastChannel, getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { attachTally, createTally, type Tally, type TallyHandle } from '@tallyring/core';
import { COMMAND_MS, Endpoint } from './endpoint.ts';
import { newFlag, raise } from './messages.ts';
import { countServers } from './servers.ts';
import { readAddress } from './variables.ts';

const SHARED = 'tallyring.register.1';

interface Shared {
  readonly handle: TallyHandle;
  /** The name of the channel on which the first thread hears the others. */
  readonly channel: string;
}

/** That a thread has a server, or else that it is about to listen on our port. */
type Notice = 'serving' | { port: number; done: Int32Array };

export function start(): Tally {
  const shared = getEnvironmentData(SHARED) as Shared | undefined;
  return shared ? startInWorker(shared) : startFirst();
}

function startFirst(): Tally {
  const tally = createTally();
  const shared: Shared = { handle: tally.share(), channel: randomUUID() };
  const endpoint = new Endpoint(shared.handle);
  setEnvironmentData(SHARED, shared);
  new BroadcastChannel(shared.channel).unref().onmessage = (message) => {
    const { data } = message as { data: Notice };
    if (data === 'serving') return endpoint.open();
    endpoint.yieldPort(data.port);
    raise(data.done);
  };
  beforeListeningOnOurPort((port) => endpoint.yieldPort(port));
  countServers(tally, () => endpoint.open());
  return tally;
}

function startInWorker({ handle, channel }: Shared): Tally {
  function tell(notice: Notice): void {
    const sender = new BroadcastChannel(channel);
    sender.postMessage(notice);
    sender.close();
  }
  let attached: Tally | undefined;
  // Attached on first use, or a pool of threads that serve nothing would use up `maxThreads`.
  const attach = () => (attached ??= attachTally(handle));
  const tally = new Proxy({} as Tally, { get: (_target, name) => Reflect.get(attach(), name) });
  beforeListeningOnOurPort((port) => {
    const done = newFlag();
    tell({ port, done });
    Atomics.wait(done, 0, 0, 2 * COMMAND_MS);
  });
  countServers(tally, () => tell('serving'));
  return tally;
}

function beforeListeningOnOurPort(listener: (port: number) => void): void {
  subscribe('tracing:net.server.listen:asyncStart', (message) => {
    const port = Number((message as { options: { port?: unknown } }).options.port);
    try {
      if (port > 0 && port === readAddress(process.env).port) listener(port);
    } catch {
      // With a bad variable there is no port to yield.
    }
  });
}
