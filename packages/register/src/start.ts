// The first thread to load `register` makes the process's tally and runs its endpoint. The threads that it
// starts count in that tally.
import { BroadcastChannel, getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { attachTally, createTally, type Tally, type TallyHandle } from '@tallyring/core';
import { tallyState } from '@tallyring/core/internal';
import { Endpoint } from './endpoint.ts';
import { countServers } from './servers.ts';

const HANDLE = 'tallyring.register.1';

/** On which a thread says that it has a server. */
const channelOf = (tally: Tally) =>
  new BroadcastChannel(`${HANDLE}.${tallyState(tally).memory.id}`);

export function start(): Tally {
  const handle = getEnvironmentData(HANDLE) as TallyHandle | undefined;
  return handle ? startInWorker(handle) : startFirst();
}

function startFirst(): Tally {
  const tally = createTally();
  const handle = tally.share();
  const endpoint = new Endpoint(handle);
  setEnvironmentData(HANDLE, handle);
  channelOf(tally).unref().onmessage = () => endpoint.open();
  countServers(tally, () => endpoint.open());
  return tally;
}

function startInWorker(handle: TallyHandle): Tally {
  let attached: Tally | undefined;
  // Attached on first use, or a pool of threads that serve nothing would use up `maxThreads`.
  const attach = () => (attached ??= attachTally(handle));
  const tally = new Proxy({} as Tally, { get: (_target, name) => Reflect.get(attach(), name) });
  countServers(tally, () => {
    const channel = channelOf(tally);
    channel.postMessage('listening');
    channel.close();
  });
  return tally;
}
