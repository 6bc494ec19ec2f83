// One process of a cluster holds the port. The others keep trying, and so take it over when that one ends.
import type { Server } from 'node:http';
import { PortMark } from '../port-marks.ts';

const RETRY_MS = 500;
/** A sibling marks the port only after it has taken it, so in a cluster one failure proves nothing. */
const TRIES_IN_CLUSTER = 3;
/**
 * A minute, for the process that this one replaces to end. Any longer, and it would take another app's
 * place in Prometheus at that app's next restart.
 */
const MAX_TRIES = 120;

/** Gives the function that lets the port go for good. */
export function holdPort(
  server: Server,
  { host, port }: { host: string; port: number },
  clusterFolder: string | undefined,
  report: (text: string) => void,
): () => void {
  const held = new PortMark(clusterFolder, 'held', port);
  const wanted = new PortMark(clusterFolder, 'wanted', port);
  let failures = 0;

  function check(): void {
    if (wanted.isSet()) release();
    else if (!server.listening) server.listen(port, host);
  }

  function release(): void {
    clearInterval(timer);
    const wasListening = server.listening;
    server.close();
    if (wasListening) held.clear();
  }

  server.on('listening', () => {
    held.set();
    if (!clusterFolder) clearInterval(timer);
  });
  server.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    failures = held.isSet() ? 0 : failures + 1;
    if (code !== 'EADDRINUSE')
      report(`/metrics is not served: ${message}. Check TALLYRING_HOST and TALLYRING_PORT`);
    else if (failures === (clusterFolder ? TRIES_IN_CLUSTER : 1))
      report(`port ${port} is taken, so /metrics is not served. Set TALLYRING_PORT to a free one`);
    if (code !== 'EADDRINUSE' || failures >= MAX_TRIES) clearInterval(timer);
  });
  const timer = setInterval(check, RETRY_MS);
  check();
  return release;
}
