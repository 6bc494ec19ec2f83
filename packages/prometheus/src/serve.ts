import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Tally, TallyHandle } from '@tallyring/core';
import { checkInteger, mustBe, tallyState, warn } from '@tallyring/core/internal';
import { threadScript } from './embedded.js';
import { type Naming, type RegisterOptions, readOptions } from './options.ts';
import { offerCollector, type RemoteCollector } from './remote.ts';

export interface ServeOptions extends RegisterOptions {
  /** 0 takes a free one. */
  port: number | string;
  /** Default `'127.0.0.1'`. */
  host?: string | undefined;
}

export interface MetricsServer {
  readonly port: number;
  close(): Promise<void>;
}

export interface ThreadData {
  handle: TallyHandle;
  since: number;
  port: number;
  host: string;
  naming: Naming;
  remotes: RemoteCollector[];
}

/**
 * Serves `/metrics` from a thread of its own, so that a scrape costs the app's event loop nothing
 * and is answered while that loop is blocked. Like any server, it keeps the process alive.
 *
 * @example
 * const metrics = await serveMetrics(tally, { port: 9464 });
 */
export async function serveMetrics(tally: Tally, options: ServeOptions): Promise<MetricsServer> {
  const { reader } = tallyState(tally);
  const { naming, collectors } = readOptions(tally, options, ['port', 'host']);
  const { host = '127.0.0.1' } = options;
  const port = checkInteger('port', options.port, 0, 65_535);
  // To `listen`, an empty host means every interface.
  if (typeof host !== 'string' || host === '') {
    throw new TypeError(mustBe('host', 'a host name or an address', host));
  }

  const handle = tally.share();
  const remotes = collectors.map(offerCollector);
  const workerData: ThreadData = { handle, since: reader.now(), port, host, naming, remotes };
  const transferList = remotes.map((remote) => remote.port);
  // The app's flags, also those in NODE_OPTIONS, could load its instrumentation again, or make the
  // script a module.
  const thread = new Worker(threadScript, {
    eval: true,
    execArgv: [],
    env: {},
    workerData,
    transferList,
  });
  const [listening] = (await once(thread, 'message')) as [number];
  thread.on('error', (error) => warn(`tallyring's metrics thread ended: ${error}`));
  return {
    port: listening,
    async close() {
      await thread.terminate();
    },
  };
}
