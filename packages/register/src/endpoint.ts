// Starts the thread that serves the port and publishes to the store, which goes on while the app is blocked.
import cluster from 'node:cluster';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { TallyHandle } from '@tallyring/core';
import { openClusterFolder } from './cluster-folder.ts';
import { threadScript } from './embedded.js';
import { type Command, newFlag, type Problem, type ThreadData } from './messages.ts';
import { PortMark } from './port-marks.ts';
import { report } from './report.ts';
import { readAddress, readPassword, readStore } from './variables.ts';

/** The longest that the app waits for the thread: as it exits, or before it takes the port itself. */
export const COMMAND_MS = 1000;
const POLL_MS = 20;

export class Endpoint {
  readonly #handle: TallyHandle;
  #isOpen = false;
  #isInCluster = cluster.isWorker;
  #clusterFolder: string | undefined;
  #running: { thread: Worker; data: ThreadData } | undefined;
  #hasYielded = false;

  constructor(handle: TallyHandle) {
    this.#handle = handle;
    // A primary with a server of its own is one more member, or it would serve only its own counts.
    cluster.once('fork', () => {
      this.#isInCluster = true;
      if (this.#isOpen) void this.#restart();
    });
  }

  /** The variables are read now, so that those which dotenv or pm2 has set since the start count too. */
  open(): void {
    if (this.#isOpen) return;
    this.#isOpen = true;
    this.#start();
    process.on('exit', () => {
      if (this.#running?.data.store) this.#command('leave the fleet');
    });
  }

  /** Frees the port before the app binds it. OpenTelemetry's exporter has the same default. */
  yieldPort(port: number): void {
    this.#hasYielded = true;
    const folder = this.#openFolder();
    new PortMark(folder, 'wanted', port).set();
    if (this.#running) this.#command('release the port');
    const held = new PortMark(folder, 'held', port);
    for (let waited = 0; waited < COMMAND_MS && held.isSet(); waited += POLL_MS) {
      Atomics.wait(newFlag(), 0, 0, POLL_MS);
    }
    this.#report(
      'port',
      `the app uses port ${port}, so set TALLYRING_PORT to another for /metrics`,
    );
  }

  #start(): void {
    const data = this.#readSettings();
    if (!data.address && !data.store) return;
    this.#attempt('thread', 'nothing is served', () => {
      // The app's flags, also those in NODE_OPTIONS, would load `register` again.
      const options = { eval: true, execArgv: [], env: {}, workerData: data };
      const thread = new Worker(threadScript, options)
        .on('message', (problem: Problem) => this.#report(...problem))
        .on('error', (error) => {
          this.#running = undefined;
          this.#report('thread', `nothing is served any more: ${error}`);
        });
      thread.unref();
      this.#running = { thread, data };
    });
  }

  async #restart(): Promise<void> {
    const thread = this.#running?.thread;
    this.#running = undefined;
    await thread?.terminate();
    this.#start();
  }

  #readSettings(): ThreadData {
    const { env } = process;
    const clusterFolder = this.#openFolder();
    const store =
      this.#attempt('store', 'no store is used', () => readStore(env)) ??
      (clusterFolder === undefined ? undefined : { folder: join(clusterFolder, 'store') });
    const address = this.#attempt('port', 'no port is opened', () => readAddress(env));
    return {
      handle: this.#handle,
      // One worker's counts would pass for the cluster's.
      address: this.#hasYielded || (this.#isInCluster && !store) ? undefined : address,
      password: this.#attempt('password', 'there is no dashboard', () => readPassword(env)),
      store,
      clusterFolder,
      from: [resolve(process.argv[1] ?? 'package.json'), resolve('package.json')],
    };
  }

  #openFolder(): string | undefined {
    const advice = "set TMPDIR to a folder for the cluster's counts";
    if (this.#isInCluster)
      this.#clusterFolder ??= this.#attempt('folder', advice, openClusterFolder);
    return this.#clusterFolder;
  }

  #command(name: Command['name']): void {
    const done = newFlag();
    this.#running?.thread.postMessage({ name, done } satisfies Command);
    Atomics.wait(done, 0, 0, COMMAND_MS);
  }

  #attempt<Result>(topic: string, outcome: string, work: () => Result): Result | undefined {
    try {
      return work();
    } catch (error) {
      this.#report(topic, `${(error as Error).message}; ${outcome}`);
      return undefined;
    }
  }

  #report(topic: string, text: string): void {
    report(topic, text, this.#clusterFolder);
  }
}
