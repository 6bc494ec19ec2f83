import type { RequestOptions, Tally } from '@tallyring/core';
import { mustBe } from '@tallyring/core/internal';
import { countRequests as expressMiddleware } from '@tallyring/express';
import { countRequests as fastifyPlugin } from '@tallyring/fastify';

/** What `NestFactory.create` gives, as far as it is used here. */
interface NestApplication {
  getHttpAdapter(): { getType(): string; getInstance(): unknown };
}

interface ExpressInstance {
  use(middleware: unknown): unknown;
}

interface FastifyInstance {
  register(plugin: unknown): { after(callback: () => void): unknown };
}

/**
 * Counts the requests of a NestJS app, on Express or Fastify, by route. That includes what
 * middleware and guards refuse, and 404s. Call it before `app.listen` or `app.init`.
 * The options are given the platform's request.
 *
 * @example
 * const app = await NestFactory.create(AppModule);
 * countRequests(app, tally, { key: (req: Request) => req.ip });
 */
// biome-ignore lint/suspicious/noExplicitAny: as in Nest, the request's type is the user's to name.
export function countRequests<Request = any>(
  app: NestApplication,
  tally: Tally,
  options: RequestOptions<Request> = {},
): void {
  if (typeof app?.getHttpAdapter !== 'function') {
    throw new TypeError(mustBe('app', 'the result of await NestFactory.create()', app));
  }
  if ((app as { isInitialized?: boolean }).isInitialized) {
    throw new Error('countRequests must be called before app.listen() or app.init()');
  }
  const adapter = app.getHttpAdapter();
  const platform = adapter.getType();
  const untyped = options as RequestOptions<unknown>;
  if (platform === 'express') {
    (adapter.getInstance() as ExpressInstance).use(expressMiddleware(tally, untyped));
  } else if (platform === 'fastify') {
    const fastify = adapter.getInstance() as FastifyInstance;
    fastify.register(fastifyPlugin(tally, untyped)).after(() => runLatestHookFirst(fastify));
  } else {
    throw new TypeError(mustBe("the app's platform", "'express' or 'fastify'", platform));
  }
}

/** How many hooks have been moved to the front of each list. They keep their order. */
const moved = new WeakMap<object, number>();

/**
 * Nest runs its middleware and CORS in hooks that it adds before the app can add any, and what they
 * answer never reaches a later hook. Fastify has no public way to put a hook first.
 */
function runLatestHookFirst(fastify: object): void {
  const key = Object.getOwnPropertySymbols(fastify).find(
    (symbol) => symbol.description === 'fastify.hooks',
  );
  const hooks = key && (fastify as Record<symbol, { onRequest?: unknown[] }>)[key]?.onRequest;
  if (hooks === undefined) return;
  const index = moved.get(hooks) ?? 0;
  hooks.splice(index, 0, hooks.pop());
  moved.set(hooks, index + 1);
}
