// NestJS apps, with the decorators applied by hand because Node does not run them.
import 'reflect-metadata';
import * as nest from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { FastifyAdapter } from '@nestjs/platform-fastify';

export const NESTS = {
  'NestJS on Express': () => new ExpressAdapter(),
  'NestJS on Fastify': () =>
    new FastifyAdapter({ routerOptions: { caseSensitive: false, ignoreTrailingSlash: true } }),
};

const VERBS = { All: nest.All, Get: nest.Get, Sse: nest.Sse };

/** `routes` holds `[decorator, path, (req, res) handler]`. `middleware` applies to every path. */
export function createNestApp(platform, { routes, middleware, ...options }) {
  class Routes {}
  for (const [index, [verb, path, handler]] of routes.entries()) {
    const name = `route${index}`;
    Routes.prototype[name] = (req, res) => handler(req, res);
    nest.Req()(Routes.prototype, name, 0);
    // With `@Res()`, Nest would leave the answer to the handler.
    if (verb !== 'Sse') nest.Res()(Routes.prototype, name, 1);
    VERBS[verb](path)(Routes.prototype, name, { value: Routes.prototype[name] });
  }
  nest.Controller()(Routes);
  class App {
    configure(consumer) {
      if (middleware) consumer.apply(middleware).forRoutes('{*path}');
    }
  }
  nest.Module({ controllers: [Routes] })(App);
  return NestFactory.create(App, platform(), { logger: false, ...options });
}

export async function serverOfNest(app) {
  await app.init();
  await app.getHttpAdapter().getInstance().ready?.();
  return app.getHttpServer();
}
