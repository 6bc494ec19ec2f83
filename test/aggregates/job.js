// Writes 1,250 events, and ends in the given way without closing its store.
import { once } from 'node:events';
import { redisRunningMean, redisWindowStore } from 'tallyring/redis';
import { CLIENTS, CLUSTER_CLIENTS } from '../support/redis.js';

const [kind, clientName, port, ending] = process.argv.slice(2);
const clients = kind === 'cluster' ? CLUSTER_CLIENTS : CLIENTS;
const { client, close } = await clients[clientName](Number(port));
if (ending === 'select') await client.select(3);
const usage = await redisWindowStore(client, { name: 'shop', timeout: '2s' }).create({
  name: 'usage',
  size: 'month',
  expiration: '400d',
});
const mean = redisRunningMean(client, { name: 'shop' });
console.log('ready');
await once(process.stdin.resume(), 'end');

for (let event = 0; event < 1250; event++) {
  usage.write({ ts: Date.now(), key: event % 700 });
  if (ending === 'quit') mean.add(event);
}
if (ending === 'exit') process.exit();
if (ending === 'quit') await client.quit();
else close();
