import { checkPartialRead, Panes, type Span } from '@tallyring/aggregates/internal';
import { POLICY_NEEDED } from '../eviction.ts';
import { scanPairs } from '../scan.ts';
import type { Connection } from './connection.ts';
import { LIST_PANES, PAGE, SCAN, SCAN_KEYS, toScore } from './scripts.ts';

export interface Selection {
  /** The windows whose panes are wanted. `last` may be `Infinity`. */
  span: Span;
  /** `undefined` for all keys. */
  key?: string | undefined;
  /** `false` adds all keys up as they arrive, under `key` or `''`. */
  byKey: boolean;
  /** Whether each window of each key becomes a row, so that `maxRows` applies. */
  givesRows: boolean;
}

/** The names of the panes of a span, oldest first. */
async function* listPanes({ run, keys, settings, paneNames }: Connection, { first, last }: Span) {
  const end = last === Infinity ? last : settings.grid.endOf(last);
  const to = toScore(paneNames.scoresBelow(end)[1]);
  const isInSpan = (start: number) => start >= first && start < end;
  for (let from = toScore(paneNames.scoresBelow(first)[0]); ; ) {
    const names = (await run(LIST_PANES, [keys.panes], [from, to])) as string[];
    yield names.filter((name) => isInSpan(paneNames.startOf(name)));
    if (names.length < PAGE) return;
    from = `(${names.at(-1)}`;
  }
}

/** Pages of triples: a pane's name, a field and its totals. */
async function* scanPanes(connection: Connection, span: Span, key: string | undefined) {
  const { run, keys, settings, paneNames } = connection;
  const field = key === undefined ? [] : [JSON.stringify(key)];
  for await (const names of listPanes(connection, span)) {
    for (let [cursor, most] = ['0', PAGE]; names.length > 0; ) {
      const reply = await run(SCAN, keys.with(names.slice(0, most)), [cursor, ...field]);
      const [finished, next, lost] = reply;
      if (lost !== undefined) {
        const when = new Date(paneNames.startOf(lost)).toJSON();
        throw new Error(
          `Redis has evicted the events of '${settings.name}' at ${when}; ${POLICY_NEEDED}`,
        );
      }
      yield reply.slice(3) as string[];
      names.splice(0, Number(finished));
      // Where panes are large, a page reaches few of them.
      [cursor, most] = [next as string, 2 * Number(finished) + 2];
    }
  }
}

/** Copies panes from Redis a page at a time, so that neither side is held up for long. */
export async function fetchPanes(
  connection: Connection,
  { span, key, byKey, givesRows }: Selection,
): Promise<Map<string, Panes>> {
  const { settings, paneNames } = connection;
  const fetched = new Map<string, Panes>();
  // A scan may repeat a field while the hash is being resized.
  let pane = { name: '', start: 0, fields: new Set<string>() };
  let count = 0;
  let checkAt = givesRows ? settings.maxRows : Infinity;
  for await (const page of scanPanes(connection, span, key)) {
    for (let at = 0; at < page.length; at += 3) {
      const [name, field, totals] = page.slice(at, at + 3) as [string, string, string];
      if (name !== pane.name) pane = { name, start: paneNames.startOf(name), fields: new Set() };
      if (pane.fields.has(field)) continue;
      pane.fields.add(field);
      count++;
      const owner: string = byKey ? JSON.parse(field) : (key ?? '');
      const panes = fetched.get(owner) ?? new Panes();
      fetched.set(owner, panes);
      panes.add(pane.start, ...(totals.split(' ').map(Number) as [number, number, number, number]));
    }
    // Checked whenever the count has doubled, so that an oversized read stops early.
    if (count > checkAt) {
      const last = Math.min(span.last, settings.grid.lastBegunBy(pane.start));
      checkPartialRead(settings, fetched, { first: span.first, last });
      checkAt *= 2;
    }
  }
  return fetched;
}

/** Adds the keys whose kept panes all lie outside what was fetched, with no panes. */
export async function addIdleKeys(
  { run, keys, paneNames }: Connection,
  fetched: Map<string, Panes>,
  keptFrom: number,
): Promise<void> {
  const [lowest] = paneNames.scoresBelow(keptFrom);
  for await (const [key, newest] of scanPairs(run, SCAN_KEYS, [keys.keys])) {
    if (Number(newest) >= lowest && !fetched.has(key)) fetched.set(key, new Panes());
  }
}
