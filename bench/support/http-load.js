// The load generator's process: sends a number of requests to a loopback port on each message.
import './steady-ticks.js';
import autocannon from 'autocannon';

/** Enough tenants that no cache of the latest URL can answer for them. */
const requests = Array.from({ length: 101 }, (_, index) => ({
  path: `/orgs/org${index}/${['users', 'teams', 'repos'][index % 3]}/${index}?page=1`,
}));

process.on('disconnect', () => process.exit());
process.on('message', async ({ port, amount }) => {
  const url = `http://127.0.0.1:${port}`;
  const result = await autocannon({ url, amount, requests, connections: 10, sampleInt: 10 });
  process.send(result['2xx']);
});
