// Reads a source and the collectors for an exporter. One that fails or hangs is missing from the
// reading, and the others are still there.
import { inspect } from 'node:util';
import { SECOND } from '../options/duration.ts';
import { addCollectors } from '../source.ts';
import { sharedRead, withTimeout } from '../timeout.ts';
import type { Source } from '../types.ts';
import { familiesOf, type NamedCollector } from './collector.ts';
import { SOURCE_FAMILIES } from './families.ts';
import type { Family, Reading } from './family.ts';
import { readSource } from './source.ts';

/** Within Prometheus's default timeout of 10 s, so that the scraper still gets an answer. */
const SOURCE_TIMEOUT = 8 * SECOND;
/** Much shorter, so that a frozen Redis costs only its own figures. */
const COLLECTOR_TIMEOUT = 2 * SECOND;

export interface Gatherer {
  readonly families: readonly Family[];
  /** Never rejects. `timeoutMs` can only shorten the waits. */
  read(timeoutMs?: number): Promise<Reading>;
}

export function createGatherer(source: Source, collectors: readonly NamedCollector[]): Gatherer {
  const shared = collectors.map((each) => ({ ...each, read: sharedRead(each.read) }));
  let isFleet = addCollectors(source, collectors);

  async function read(timeoutMs = Infinity): Promise<Reading> {
    const errors: Error[] = [];
    function fail(what: string, cause: unknown): undefined {
      const reason = cause instanceof Error ? cause.message : inspect(cause);
      errors.push(new Error(`tallyring could not read ${what}: ${reason}`, { cause }));
    }

    let sourceError: unknown;
    const [sourceReading, ...own] = await Promise.all([
      // Not shared: an answer to an earlier read may lack the latest counts.
      withTimeout(Math.min(SOURCE_TIMEOUT, timeoutMs), () => readSource(source)).catch((error) => {
        sourceError = error;
        return fail('its tally or fleet', error);
      }),
      ...shared.map(({ kind, name, read }) =>
        read(Math.min(COLLECTOR_TIMEOUT, timeoutMs)).catch((error) =>
          fail(`the ${kind} ${name}`, error),
        ),
      ),
    ]);
    const fleet = sourceReading?.collectors;
    // A source that hands on a fleet's snapshots shows what it is only now.
    fleet?.add(collectors);
    isFleet ||= fleet !== undefined;
    const collected = collectors.map((each, at) =>
      fleet && own[at]
        ? { ...own[at], ...fleet.summaries(each.kind, [each]).get(each.name) }
        : own[at],
    );
    return { source: sourceReading, sourceError, isFleet, collected, errors };
  }

  return { families: [...SOURCE_FAMILIES, ...familiesOf(collectors)], read };
}
