import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Decision } from '../types.ts';
import type { FrameworkName } from './proxy.ts';

/** What `RequestLimiter` needs of a framework. `Args` are what its handlers are given. */
export interface Framework<Args extends unknown[]> {
  readonly name: FrameworkName;
  addressOf(request: Args[0]): string | undefined;
  /** The client's address, had the request these headers. Left out if headers never decide it. */
  addressWith?(request: Args[0], headers: Record<string, string>): string | undefined;
  /** Node's own objects. There are none on another server, and an upgrade has no response. */
  rawOf(args: Args): { req: IncomingMessage; res: ServerResponse | undefined } | undefined;
  /** An object of the request's own to keep its verdicts on, if not the request itself. */
  holderOf?(args: Args): object | undefined;
  /** Puts the decision where the app's handlers read it. */
  expose(request: Args[0], decision: Decision): void;
  /** Gives a request that ended unanswered this status, so that `settle` sees no success. */
  setStatus(status: number, args: Args): void;
  /** Where there is no Node response to watch: calls back once the handler has answered. */
  afterHandler?(callback: () => void, args: Args): void;
  setHeader(name: string, value: string, args: Args): void;
  /** Adds to `RateLimit-Policy` and `RateLimit`, to which another limiter may have added too. */
  appendItems(policy: string, state: string, args: Args): void;
}
