import type { Tally } from '@tallyring/core';
import type { ShedLoadOptions } from '@tallyring/limit';
import { RequestShedder, SHED_RETRY_AFTER, SHED_STATUS } from '@tallyring/limit/internal';
import type { Context, Middleware } from 'koa';

/**
 * Koa middleware that keeps the server answering under overload. It serves clients in turn, and
 * answers 503 to what has waited too long. Mount it after `countRequests`.
 *
 * @example
 * app.use(shedLoad(tally, { key: (ctx) => ctx.get('x-api-key'), ignore: (ctx) => ctx.path === '/health' }));
 */
export function shedLoad(tally: Tally, options: ShedLoadOptions<Context> = {}): Middleware {
  const shedder = new RequestShedder(tally, options, (ctx) => ctx.ip);
  return function tallyringShed(ctx, next) {
    if (shedder.passes(ctx, ctx.res)) return next();
    return new Promise<void>((resolve) => {
      // `next` is called at once, so that the shedder sees how long it takes.
      shedder.wait(
        ctx,
        ctx.res,
        () => resolve(next()),
        () => resolve(refuse(ctx)),
      );
    });
  };
}

async function refuse(ctx: Context): Promise<void> {
  // Without a body, Koa sends the status's own text.
  ctx.status = SHED_STATUS;
  ctx.set('Retry-After', SHED_RETRY_AFTER);
}
