// The thread that `serveMetrics` starts. It only reads, so it takes none of `maxThreads`.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parentPort, workerData } from 'node:worker_threads';
import { createGatherer, observeTally } from '@tallyring/core/internal/export';
import { attachLimiter } from '@tallyring/limit';
import { negotiatedExposition } from './exposition.ts';
import { reachCollector } from './remote.ts';
import { respond } from './respond.ts';
import type { ThreadData } from './serve.ts';

const { handle, since, port, host, naming, remotes } = workerData as ThreadData;
const collectors = remotes.map((remote) => reachCollector(remote, attachLimiter));
const gatherer = createGatherer(observeTally(handle, since), collectors);
const exposition = negotiatedExposition(gatherer, naming);

const server = createServer((request, response) => {
  if (/^\/metrics\/?(\?|$)/.test(request.url ?? '')) void respond(exposition, request, response);
  else response.writeHead(404, { 'Content-Type': 'text/plain' }).end('See /metrics\n');
});
server.listen(port, host, () => parentPort?.postMessage((server.address() as AddressInfo).port));
