// How collectors reach the thread of `serveMetrics`. A limiter in shared memory is read there directly.
// Any other lives in the app's thread, which is asked for its points at each scrape.
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { forEachInSteps, runPaced, type Work } from '@tallyring/core/internal';
import {
  COLLECTOR,
  type CollectorFamily,
  type NamedCollector,
  type Point,
  pointsOf,
} from '@tallyring/core/internal/export';
import type { Limiter, LimiterHandle } from '@tallyring/limit';

/** Copying this many to another thread takes about half a time slice. */
const POINTS_PER_MESSAGE = 250;

export interface RemoteCollector
  extends Pick<NamedCollector, 'kind' | 'name' | 'startTime' | 'id'> {
  readonly families: Omit<CollectorFamily<unknown>, 'points'>[];
  /** It must be transferred, and closes with the thread that it is sent to. */
  readonly port: MessagePort;
  readonly handle: LimiterHandle | undefined;
}

/** Each point comes with its family's index. */
type Batch = [family: number, point: Point][];
type Answer = { batch: Batch; isLast?: true } | { error: string };

/** In the app's thread. */
export function offerCollector(collector: NamedCollector): RemoteCollector {
  const { kind, name, startTime, id, owner, read, families } = collector;
  const { port1, port2 } = new MessageChannel();
  const answer = (message: Answer) => port1.postMessage(message);

  function* sendPoints(reading: unknown): Work<void> {
    const batch: Batch = [];
    for (const [index, family] of families.entries()) {
      yield* forEachInSteps(pointsOf(family.points(reading)), (point) => {
        if (batch.push([index, point]) === POINTS_PER_MESSAGE) answer({ batch: batch.splice(0) });
      });
    }
    answer({ batch, isLast: true });
  }

  port1.on('message', async () => {
    try {
      await runPaced(sendPoints(await read()));
    } catch (error) {
      answer({ error: String(error) });
    }
  });
  port1.unref();
  return {
    kind,
    name,
    startTime,
    id,
    families: families.map(({ points: _, ...description }) => description),
    port: port2,
    handle: (owner as Partial<Limiter>).share?.(),
  };
}

/** In the metrics thread. `attach` is passed in so that the app's thread need not load the limiter. */
export function reachCollector(
  { port, handle, families, ...rest }: RemoteCollector,
  attach: (handle: LimiterHandle) => Limiter,
): NamedCollector {
  try {
    if (handle) return { ...rest, ...attach(handle)[COLLECTOR] };
  } catch {
    // It has an injected clock, which only the app's thread can call.
  }
  // The gatherer has at most one question open on a port, so answers need no ids.
  const read = () =>
    new Promise<Point[][]>((resolve, reject) => {
      const points = families.map((): Point[] => []);
      port.removeAllListeners('message').on('message', (answer: Answer) => {
        if ('error' in answer) return reject(new Error(answer.error));
        for (const [family, point] of answer.batch) points[family]?.push(point);
        if (answer.isLast) resolve(points);
      });
      port.postMessage(undefined);
    });
  return {
    ...rest,
    families: families.map((family, at) => ({ ...family, points: (all: Point[][]) => all[at] })),
    read,
    // That thread serves a tally, never a fleet.
    summary: () => ({}),
  };
}
