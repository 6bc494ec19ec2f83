// Which processes are one app. Each app has a folder of its own in the user's root folder.
import cluster from 'node:cluster';
import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';

/** The one app of a folder that the user has named with `path`. */
export const KEPT = 'kept';

export const digest = (...parts: unknown[]) => hash('sha256', JSON.stringify(parts)).slice(0, 16);

/** When the process began, which tells it from a later one of its id. Nothing if it has ended. */
function startOf(pid: number): string | undefined {
  try {
    if (!existsSync('/proc/self/stat')) return process.kill(pid, 0) && '0';
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const [state, ...fields] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return state === 'Z' ? undefined : fields[18];
  } catch {
    return undefined;
  }
}

/** pm2's daemon is the primary of all its apps. */
function pm2App(): unknown[] | undefined {
  const { pm_id, namespace, name } = process.env;
  return pm_id === undefined ? undefined : [namespace, name];
}

const clusterOf = (pid: number) => `cluster-${pid}-${startOf(pid) ?? 0}-${digest(pm2App())}`;

/**
 * A worker's app is its cluster. Any other process's is all that run its script, and the workers that
 * it may start find that under `alias`.
 */
export function ownApp(): { app: string; alias?: string } {
  if (cluster.isWorker) return { app: clusterOf(process.ppid) };
  const script = pm2App() ?? process.argv[1] ?? process.cwd();
  return { app: `script-${digest(script)}`, alias: clusterOf(process.pid) };
}

/** Whether the app's counts are needed while none of its processes has them open. */
export function outlivesItsProcesses(app: string): boolean {
  const [kind, pid, start] = app.split('-');
  return kind === KEPT || (kind === 'cluster' && startOf(Number(pid)) === start);
}
