import { get } from 'node:http';

/** Sends each request on a connection of its own, so that every worker gets some. */
export async function spread(port, requests) {
  const seen = { admitted: 0, pids: new Set() };
  for (let request = 0; request < requests; request++) {
    const { statusCode, headers } = await new Promise((resolve, reject) => {
      get({ host: '127.0.0.1', port, agent: false }, (res) => resolve(res.resume())).on(
        'error',
        reject,
      );
    });
    if (statusCode === 200) seen.admitted++;
    seen.pids.add(Number(headers.pid));
  }
  return seen;
}
