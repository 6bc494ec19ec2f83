// One process of a cluster holds the port. The others keep trying, and so take it over when that one ends.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:http';
import { join } from 'node:path';

const RETRY_MS = 500;
/** A sibling names itself only after it has taken the port, so one failure proves nothing. */
const TRIES = 3;

function isRunning(pidFile: string): boolean {
  try {
    const pid = Number(readFileSync(pidFile, 'utf8'));
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/**
 * Gives the function that lets the port go. It gives up on a port that another app has, or it would take
 * that app's place in Prometheus at its next restart.
 */
export function holdPort(
  server: Server,
  { host, port }: { host: string; port: number },
  clusterFolder: string | undefined,
  report: (text: string) => void,
): () => void {
  const pidFile = clusterFolder && join(clusterFolder, `port-${port}`);
  const listen = () => server.listen(port, host);
  let retry: NodeJS.Timeout | undefined;
  let failures = 0;

  server.on('listening', () => {
    try {
      if (pidFile) writeFileSync(pidFile, String(process.pid));
    } catch {
      // The siblings will say that the port is taken.
    }
  });
  server.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    if (code !== 'EADDRINUSE')
      return report(`/metrics is not served: ${message}. Check TALLYRING_HOST and TALLYRING_PORT`);
    failures = pidFile && isRunning(pidFile) ? 0 : failures + 1;
    if (pidFile && failures < TRIES) retry = setTimeout(listen, RETRY_MS);
    else
      report(`port ${port} is taken, so /metrics is not served. Set TALLYRING_PORT to a free one`);
  });
  listen();
  return () => {
    clearTimeout(retry);
    server.close();
  };
}
