// Sends what is left when a process or thread ends by itself. That happens only once the app has
// closed its client, so it takes a connection of its own.
import { withTimeout } from '@tallyring/core/internal';
import { type RedisClient, scriptRunner } from '../client.ts';
import { retrying } from '../retry.ts';
import type { Connection } from './connection.ts';
import { DESCRIBE } from './scripts.ts';

interface Sender {
  readonly connection: Connection;
  readonly pending: number;
  readonly epoch: string | undefined;
  drain(): Promise<void>;
}

/** What ioredis and the versions of node-redis have between them. */
interface Connectable {
  duplicate(overrides?: object): RedisClient & Connectable;
  on(event: 'error', listener: () => void): unknown;
  connect(): Promise<unknown>;
  disconnect(): unknown;
  destroy?(): unknown;
  /** Only in ioredis, which connects by itself. */
  status?: string;
  /** Only in node-redis's cluster. */
  _options?: { defaults?: { socket?: object } };
}

function copyOf(client: Connectable, socketTimeout: number) {
  if (client._options === undefined) return client.duplicate();
  // Nothing else stops a cluster that is still connecting to a frozen node.
  const { defaults } = client._options;
  const socket = { ...defaults?.socket, socketTimeout, reconnectStrategy: false };
  return client.duplicate({ defaults: { ...defaults, socket } });
}

const unfinished = new Set<ExitFlush>();
let isListening = false;

function listen(): void {
  isListening = true;
  process.on('beforeExit', () => {
    for (const flush of unfinished) flush.run();
  });
  process.on('exit', () => {
    for (const flush of unfinished) flush.giveUp('await store.close() before the process exits');
  });
}

/** One for each store. It knows the collections that may have events waiting. */
export class ExitFlush {
  readonly #senders = new Set<Sender>();
  readonly #client: RedisClient;
  readonly #timeout: number;
  readonly #onError: ((error: Error) => void) | undefined;
  #isRunning = false;

  constructor(client: RedisClient, timeout: number, onError?: (error: Error) => void) {
    this.#client = client;
    this.#timeout = timeout;
    this.#onError = onError;
  }

  add(sender: Sender): void {
    if (!isListening) listen();
    this.#senders.add(sender);
    unfinished.add(this);
  }

  delete(sender: Sender): void {
    this.#senders.delete(sender);
    if (this.#senders.size === 0) unfinished.delete(this);
  }

  async run(): Promise<void> {
    const senders = [...this.#senders].filter(({ pending }) => pending > 0);
    if (senders.length === 0 || this.#isRunning) return;
    this.#isRunning = true;
    await this.#send(senders).catch((error: Error) => this.giveUp(error.message));
    this.#isRunning = false;
  }

  /** It warns even with an `onError`, which may not get to finish. */
  giveUp(reason: string): void {
    for (const sender of this.#senders) {
      this.delete(sender);
      const { pending, connection } = sender;
      if (pending === 0) continue;
      const message = `'${connection.settings.name}' ends with ${pending} events that Redis has not confirmed: ${reason}`;
      this.#onError?.(new Error(message));
      // `emitWarning` waits for a tick, which an exiting process no longer has.
      process.emit('warning', Object.assign(new Error(message), { name: 'TallyringWarning' }));
    }
  }

  async #send(senders: Sender[]): Promise<void> {
    const client = copyOf(this.#client as unknown as Connectable, this.#timeout);
    client.on('error', () => {});
    const run = retrying(scriptRunner(client), this.#timeout);

    async function send(sender: Sender): Promise<void> {
      const { connection } = sender;
      // A copy of a client may not have the database that the app selected.
      const [, , epoch] = await run(DESCRIBE, [connection.keys.meta]);
      if (epoch !== sender.epoch) throw new Error('a new connection does not find the collection');
      const usual = connection.run;
      connection.run = run;
      // The first try may only see a round on the closed client fail.
      await sender
        .drain()
        .catch(() => sender.drain())
        .finally(() => {
          connection.run = usual;
        });
    }

    try {
      if (client.status === undefined) await withTimeout(this.#timeout, () => client.connect());
      const sends = senders.map(send);
      await Promise.allSettled(sends);
      await Promise.all(sends);
    } finally {
      (async () => (client.destroy ?? client.disconnect).call(client))().catch(() => {});
    }
  }
}
