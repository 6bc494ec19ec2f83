import type { WindowCollection, WindowQuery, WindowRow } from '@tallyring/aggregates';
import {
  aggregateCollector,
  checkQuery,
  countRefused,
  createWrite,
  exportedSpan,
  type Refusals,
  Retention,
  readWindows,
  type Span,
  summariseWindows,
} from '@tallyring/aggregates/internal';
import { COLLECTOR } from '@tallyring/core/internal/export';
import type { Connection } from './connection.ts';
import type { ExitFlush } from './exit-flush.ts';
import { addIdleKeys, fetchPanes, type Selection } from './fetch.ts';
import { Sender } from './sender.ts';

export interface RedisWindowCollection extends Omit<WindowCollection, 'read' | 'health'> {
  /** Sends this process's events, then gives everyone's rows by start, then key. */
  read<Empty extends number | null = number>(
    query?: WindowQuery<Empty>,
  ): Promise<WindowRow<number | Empty>[]>;
  /**
   * Resolves once Redis has every event written so far. If Redis does not answer, it rejects and
   * the events stay waiting. It also rejects, once, if Redis has refused or lost any.
   */
  flush(): Promise<void>;
  /** Does no I/O. `keys` and `panes` are everyone's, as of Redis's latest reply; the rest is this process's. */
  health(): Refusals & {
    keys: number;
    panes: number;
    /** Events that Redis has not confirmed yet. */
    pending: number;
    /** Times that Redis failed or did not answer. */
    storeErrors: number;
    /** Times that Redis was found to have lost events. */
    losses: number;
    /** The events of those losses, as far as their number is known. */
    lost: number;
    /** Times that Redis was found to have gone back to a save or a replica. */
    rollbacks: number;
  };
}

export interface OpenCollection {
  collection: RedisWindowCollection;
  sender: Sender;
}

export function openCollection(
  connection: Connection,
  exitFlush: ExitFlush,
  isClosed: () => boolean,
): OpenCollection {
  const { settings } = connection;
  const retention = new Retention(settings);
  const sender = new Sender(connection, retention, exitFlush);
  const { backlog, losses } = sender;
  const { refusals } = losses;
  const write = createWrite(settings, retention, backlog, refusals);

  /** The panes of `span`, and where whole windows begin: some may expire while pages arrive. */
  async function fetchKept(span: Span | undefined, selection: Omit<Selection, 'span'>) {
    const { keptFrom } = retention;
    const kept = {
      first: Math.max(span?.first ?? -Infinity, keptFrom),
      last: span?.last ?? Infinity,
    };
    const panes = await fetchPanes(connection, { ...selection, span: kept });
    await sender.refresh();
    return { panes, keptFrom: Math.max(keptFrom, retention.keptFrom) };
  }

  const collection: RedisWindowCollection = {
    name: settings.name,
    write(event) {
      if (!sender.isDeleted && !isClosed()) return write(event);
      refusals.dropped++;
      return null;
    },
    async read<Empty extends number | null>(query: WindowQuery<Empty> = {}) {
      const checked = checkQuery(settings, query);
      const { span, key, byKey, empty } = checked;
      await sender.drain();
      const { panes, keptFrom } = await fetchKept(span, { key, byKey, givesRows: true });
      if (span && key === undefined && byKey && empty !== undefined) {
        await addIdleKeys(connection, panes, keptFrom);
      }
      return readWindows(settings, panes, keptFrom, checked) as WindowRow<number | Empty>[];
    },
    flush: () => sender.flush(),
    health: () => ({
      ...sender.stored,
      ...refusals,
      pending: sender.pending,
      storeErrors: sender.storeErrors,
      ...losses.counts,
    }),
    [COLLECTOR]: aggregateCollector(
      () => countRefused(refusals),
      async (maxKeys, refused) => {
        const span = exportedSpan(settings);
        await sender.refresh();
        const { panes, keptFrom } = await fetchKept(span, { byKey: true, givesRows: false });
        return summariseWindows(
          settings,
          panes,
          { span, keptFrom, shared: true, refused },
          maxKeys,
        );
      },
    ),
  };
  return { collection, sender };
}
