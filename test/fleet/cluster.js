// The primary of four servers. They end when it does.
import cluster from 'node:cluster';
import { fileURLToPath } from 'node:url';

cluster.setupPrimary({ exec: fileURLToPath(new URL('server.js', import.meta.url)) });
for (let worker = 0; worker < 4; worker++) cluster.fork();
