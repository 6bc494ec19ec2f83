// One thread of a server under test.
import { once } from 'node:events';
import { parentPort, workerData } from 'node:worker_threads';
import { attachTally } from 'tallyring';

const { handle, framework, port, reusePort } = workerData;
const { default: create } = await import(framework);
const isKoa = framework.startsWith('koa');
const { countRequests } = await import(isKoa ? 'tallyring/koa' : 'tallyring/express');

const app = isKoa ? new create() : create();
app.use(countRequests(attachTally(handle)));
app.use(isKoa ? (ctx) => Object.assign(ctx, { body: 'ok' }) : (_req, res) => res.send('ok'));
const server = app.listen({ host: '127.0.0.1', port, reusePort });
await once(server, 'listening');
parentPort.postMessage(server.address().port);
