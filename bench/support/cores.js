import { execFileSync, spawn } from 'node:child_process';
import { availableParallelism } from 'node:os';

/** Those that this process might use before it was pinned, which its children inherit. */
let cores;

/** On Linux, keeps one process to the first core that this one may use, and another to the last. */
export function pinApart(firstPid, lastPid) {
  if (process.platform !== 'linux') return;
  const taskset = (...args) => String(execFileSync('taskset', ['--cpu-list', '--pid', ...args]));
  cores ??= taskset(process.pid).split(':').at(-1).match(/\d+/g);
  taskset('--all-tasks', cores[0], firstPid);
  taskset('--all-tasks', cores.at(-1), lastPid);
}

/**
 * On Linux, gives each core a process that runs only when no other does, until this one ends. A virtual core
 * that has gone to sleep can take milliseconds to wake, which would be timed as the server's.
 */
export function keepCoresAwake() {
  if (process.platform !== 'linux') return;
  for (let core = 0; core < availableParallelism(); core++) {
    const spin = `while kill -0 ${process.pid}; do :; done 2>/dev/null`;
    spawn('chrt', ['--idle', '0', 'sh', '-c', spin], { stdio: 'ignore' }).unref();
  }
}
