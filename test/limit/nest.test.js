import 'reflect-metadata';
import { Controller, Get, HttpException, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { ExpressAdapter } from '@nestjs/platform-express';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import * as forExpress from 'tallyring/express';
import * as forFastify from 'tallyring/fastify';
import { createLimiter } from 'tallyring/limit';
import { limitGuard } from 'tallyring/nest';
import { expect, onTestFinished, test } from 'vitest';

class Home {
  index() {
    return 'ok';
  }
}
class App {}
Get()(Home.prototype, 'index', Object.getOwnPropertyDescriptor(Home.prototype, 'index'));
Controller()(Home);
Module({ controllers: [Home] })(App);

test.each([
  ['Express', ExpressAdapter, (app, limiter) => app.use(forExpress.limitRequests(limiter))],
  ['Fastify', FastifyAdapter, (app, limiter) => app.register(forFastify.limitRequests(limiter))],
])('NestJS on %s is limited', async (_, Adapter, install) => {
  const app = await NestFactory.create(App, new Adapter(), { logger: false });
  onTestFinished(() => app.close());
  await install(app, createLimiter({ limit: 1, window: '1h' }));
  await app.listen(0, '127.0.0.1');
  const seen = [];
  for (let request = 0; request < 2; request++) {
    const response = await fetch(await app.getUrl());
    seen.push([response.status, await response.text(), response.headers.has('retry-after')]);
  }
  expect(seen).toEqual([
    [200, 'ok', false],
    [429, 'Too Many Requests', true],
  ]);
});

test.each([
  ['Express', ExpressAdapter],
  ['Fastify', FastifyAdapter],
])('on %s, limitGuard sees the user that an earlier guard sets', async (_, Adapter) => {
  const app = await NestFactory.create(App, new Adapter(), { logger: false });
  onTestFinished(() => app.close());
  const authenticate = {
    canActivate(context) {
      const request = context.switchToHttp().getRequest();
      request.user = request.headers.user;
      return true;
    },
  };
  const guard = limitGuard(createLimiter({ limit: 2, window: '1h' }), {
    key: (request) => request.user,
    settle: (request) => (request.user === 'free' ? 0 : undefined),
    onRefused(request) {
      if (request.user === 'b') throw new HttpException('Pay up', 402);
    },
  });
  await app.useGlobalGuards(authenticate, guard).listen(0, '127.0.0.1');
  const seen = [];
  for (const user of ['a', 'b', 'c', 'a', 'a', 'b', 'b', 'free', 'free', 'free']) {
    const response = await fetch(await app.getUrl(), { headers: { user } });
    await response.text();
    seen.push(response.status);
    expect(response.headers.get('ratelimit')).toMatch(/^"default";r=[01];/);
  }
  expect(seen).toEqual([200, 200, 200, 200, 429, 200, 402, 200, 200, 200]);
});
