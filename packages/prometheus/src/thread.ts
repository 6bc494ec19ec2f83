// The thread that `serveMetrics` starts. It only reads, so it takes none of `maxThreads`.
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { parentPort, workerData } from 'node:worker_threads';
import { observeTally } from '@tallyring/core/internal';
import { respond } from './respond.ts';
import type { ThreadData } from './serve.ts';
import { textExposition } from './text.ts';

const { handle, since, port, host, prefix } = workerData as ThreadData;
const exposition = textExposition(observeTally(handle, since), prefix);

const server = createServer((request, response) => {
  if (/^\/metrics\/?(\?|$)/.test(request.url ?? '')) void respond(exposition, response);
  else response.writeHead(404, { 'Content-Type': 'text/plain' }).end('See /metrics\n');
});
server.listen(port, host, () => parentPort?.postMessage((server.address() as AddressInfo).port));
