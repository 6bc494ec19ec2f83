// Starts the thread that serves the port and publishes to the store, which goes on while the app is blocked.
import cluster from 'node:cluster';
import { subscribe } from 'node:diagnostics_channel';
import { join, resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { TallyHandle } from '@tallyring/core';
import { openClusterFolder } from './cluster-folder.ts';
import { threadScript } from './embedded.js';
import type { Command, Problem, ThreadData } from './messages.ts';
import { report } from './report.ts';
import { readAddress, readPassword, readStore } from './variables.ts';

/** The longest that the app waits for the thread: as it exits, or before it takes the port itself. */
const COMMAND_MS = 1000;

export class Endpoint {
  readonly #handle: TallyHandle;
  #isOpen = false;
  #isInCluster = cluster.isWorker;
  #clusterFolder: string | undefined;
  #running: { thread: Worker; data: ThreadData } | undefined;
  /** Those that the app's own servers have asked for. */
  readonly #appPorts = new Set<number>();

  constructor(handle: TallyHandle) {
    this.#handle = handle;
    // A primary with a server of its own is one more member, or it would serve only its own counts.
    cluster.once('fork', () => {
      this.#isInCluster = true;
      if (this.#isOpen) void this.#restart();
    });
    subscribe('tracing:net.server.listen:asyncStart', (message) => {
      this.#yieldPort(Number((message as { options: { port?: unknown } }).options.port));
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
    const clusterFolder = this.#isInCluster
      ? this.#attempt(
          'folder',
          "set TMPDIR to a folder for the cluster's counts",
          openClusterFolder,
        )
      : undefined;
    this.#clusterFolder = clusterFolder;
    const store =
      this.#attempt('store', 'no store is used', () => readStore(env)) ??
      (clusterFolder === undefined ? undefined : { folder: join(clusterFolder, 'store') });
    let address = this.#attempt('port', 'no port is opened', () => readAddress(env));
    if (address && this.#appPorts.has(address.port)) address = this.#reportAppPort(address.port);
    return {
      handle: this.#handle,
      // One worker's counts would pass for the cluster's.
      address: this.#isInCluster && !store ? undefined : address,
      password: this.#attempt('password', 'there is no dashboard', () => readPassword(env)),
      store,
      clusterFolder,
      from: [resolve(process.argv[1] ?? 'package.json'), resolve('package.json')],
    };
  }

  /** OpenTelemetry's exporter has the same default port, and the app must not fail for ours. */
  #yieldPort(port: number): void {
    if (!(port > 0)) return;
    this.#appPorts.add(port);
    if (port !== this.#running?.data.address?.port) return;
    this.#command('release the port');
    this.#reportAppPort(port);
  }

  #reportAppPort(port: number): undefined {
    this.#report(
      'port',
      `the app uses port ${port}, so set TALLYRING_PORT to another for /metrics`,
    );
  }

  #command(name: Command['name']): void {
    const done = new Int32Array(new SharedArrayBuffer(4));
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
