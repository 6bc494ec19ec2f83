// The thread that `register` starts.
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { attachTally, type Source } from '@tallyring/core';
import { observeTally } from '@tallyring/core/internal/export';
import { dashboard } from '@tallyring/dashboard';
import { type Fleet, joinFleet } from '@tallyring/fleet';
import { metricsHandler } from '@tallyring/prometheus';
import { type Command, type Problem, raise, type ThreadData } from '../messages.ts';
import type { Store } from '../variables.ts';
import { holdPort } from './port.ts';
import { openStore } from './store.ts';

const { handle, address, password, store, clusterFolder, from } = workerData as ThreadData;
const report = (...problem: Problem) => parentPort?.postMessage(problem);
/** How long the first requests wait for the store. */
const JOIN_MS = 2000;
const TEXT = { 'Content-Type': 'text/plain' };

function handlersOf(source: Source) {
  const auth = { username: 'admin', password };
  return {
    metrics: metricsHandler(source),
    page: password === undefined ? undefined : dashboard(source, { auth, basePath: '/' }),
  };
}

let handlers = store ? undefined : handlersOf(observeTally(handle, 0));

async function join(given: Store): Promise<Fleet | undefined> {
  const onError = (error: Error) => report('store', error.message);
  try {
    const opened = await openStore(given, from, onError);
    const fleet = await joinFleet(attachTally(handle), { store: opened, onError });
    handlers = handlersOf(fleet);
    return fleet;
  } catch (error) {
    report('store', `TALLYRING_STORE cannot be used: ${(error as Error).message}`);
    return undefined;
  }
}

const joining = store && join(store);
const started = Promise.race([joining, sleep(JOIN_MS)]);

const server = createServer(async (request, response) => {
  await started;
  if (!handlers) response.writeHead(503, TEXT).end('The store cannot be reached\n');
  else if (/^\/metrics\/?(\?|$)/.test(request.url ?? '')) await handlers.metrics(request, response);
  else if (handlers.page) await handlers.page(request, response);
  else response.writeHead(404, TEXT).end('See /metrics. TALLYRING_PASSWORD adds a dashboard.\n');
});
const release = address && holdPort(server, address, clusterFolder, (text) => report('port', text));

parentPort?.on('message', async ({ name, done }: Command) => {
  if (name === 'release the port') release?.();
  else await (await joining)?.close();
  raise(done);
});
