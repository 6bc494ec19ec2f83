// A request is counted from its server's event. Koa or Fastify then joins it, to name its route.
import type { Tally } from '@tallyring/core';
import { RequestCounter, type RouteFinder } from '@tallyring/core/internal/http';
import { nextRouteOf } from './next.ts';

/** Never throws. */
type Namer<Subject, Capture> = (
  request: object,
  response: object,
  subject: Subject,
  capture: Capture,
) => void;

interface Framework<Subject, Capture> {
  routeOf: RouteFinder<Subject, Capture>['routeOf'];
  requestOf(subject: Subject): object;
}

export class Namers {
  /** Set once this thread counts, because one that serves nothing must take no shard. */
  tally: Tally | undefined;

  add<Subject, Capture>(framework: Framework<Subject, Capture>): Namer<Subject, Capture> {
    const { requestOf, routeOf } = framework;
    const finder: RouteFinder<Subject, Capture> = {
      // Next.js may be a catch-all in either.
      routeOf: (subject, capture, status) =>
        nextRouteOf(requestOf(subject), status) ?? routeOf(subject, capture, status),
    };
    let counter: RequestCounter<Subject, Capture> | undefined;
    return (request, response, subject, capture) => {
      if (this.tally === undefined) return;
      try {
        counter ??= new RequestCounter(this.tally, {}, finder);
        counter.join(request, response, subject, capture);
      } catch {
        // A stand-in for a request, which no server has counted.
      }
    };
  }
}
