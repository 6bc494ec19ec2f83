// A thread that gives 2,000 series a day of history, and then a request each every second. With a
// folder, it publishes them there.
import { parentPort, workerData } from 'node:worker_threads';
import { attachTally } from 'tallyring';
import { directoryStore, joinFleet } from 'tallyring/fleet';

const { handle, folder } = workerData;
const [ROUTES, TENANTS] = [40, 50];
// Spread a hundredfold, so that every step's histogram is wide.
const latencies = Array.from({ length: 89 }, (_, index) => 100 ** (((index * 34) % 89) / 89));

let past = Date.now() - 86_400_000;
const tally = attachTally(handle, { clock: () => past ?? Date.now() });
let request = 0;

function serve(times) {
  for (let route = 0; route < ROUTES; route++) {
    for (let tenant = 0; tenant < TENANTS; tenant++) {
      const labels = { tenant: `tenant-${tenant}` };
      const completion = {
        method: 'GET',
        route: `/api/resource-${route}/:id`,
        status: 200,
        labels,
      };
      for (let left = times; left > 0; left--) {
        tally.end(tally.begin() - latencies[request++ % latencies.length], completion);
      }
    }
  }
}

for (; past < Date.now() - 3_600_000; past += 3_600_000) serve(60);
for (; past < Date.now() - 60_000; past += 60_000) serve(60);
for (; past < Date.now(); past += 1000) serve(1);
past = undefined;
setInterval(serve, 1000, 1);
if (folder) await (await joinFleet(tally, { store: directoryStore(folder) })).flush();
parentPort.postMessage('filled');
