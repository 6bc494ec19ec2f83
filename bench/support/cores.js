import { execFileSync } from 'node:child_process';

/** On Linux, keeps one process to the first core that it may use, and another to the last. */
export function pinApart(firstPid, lastPid) {
  if (process.platform !== 'linux') return;
  const taskset = (...args) => String(execFileSync('taskset', ['--cpu-list', '--pid', ...args]));
  const cores = taskset(firstPid).split(':').at(-1).match(/\d+/g);
  taskset('--all-tasks', cores[0], firstPid);
  taskset('--all-tasks', cores.at(-1), lastPid);
}
