import { createServer } from 'node:http';
import { listen } from '../http/support/client.js';

export const CREDENTIALS = { username: 'ops', password: 'correct: horse' };

export const basic = (text) => ({ authorization: `Basic ${Buffer.from(text).toString('base64')}` });

export const serve = (handler) => listen(createServer(handler));

export function complete(tally, times, { latency = 1, ...completion }) {
  for (let request = 0; request < times; request++) {
    tally.end(tally.begin() - latency, { method: 'GET', status: 200, ...completion });
  }
}
