import { subscribe } from 'node:diagnostics_channel';
import type { Tally } from '@tallyring/core';
import { RequestCounter } from '@tallyring/core/internal/http';
import { configOf, routeOf } from '@tallyring/fastify/internal';
import type { FastifyInstance } from 'fastify';
import { report } from '../report.ts';

/** Gives each new Fastify instance a first hook, which names requests and counts none. */
export function nameFastifyRoutes(tally: Tally): void {
  subscribe('fastify.initialization', (message) => {
    try {
      const counter = new RequestCounter(tally, {}, { routeOf });
      const { fastify } = message as { fastify: FastifyInstance };
      fastify.addHook('onRequest', (request, reply, next) => {
        counter.join(request.raw, reply.raw, request, configOf(request));
        next();
      });
    } catch (error) {
      report('fastify', `Fastify's routes are not named: ${(error as Error).message}`);
    }
  });
}
