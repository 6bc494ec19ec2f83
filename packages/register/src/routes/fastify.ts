import { subscribe } from 'node:diagnostics_channel';
import { configOf, routeOf } from '@tallyring/fastify/internal';
import type { FastifyInstance } from 'fastify';
import { report } from '../report.ts';
import type { Namers } from './namers.ts';

/** Gives each new Fastify instance a first hook. */
export function nameFastifyRoutes(namers: Namers): void {
  const name = namers.add({ routeOf, requestOf: (request) => request.raw });
  subscribe('fastify.initialization', (message) => {
    try {
      const { fastify } = message as { fastify: FastifyInstance };
      fastify.addHook('onRequest', (request, reply, next) => {
        name(request.raw, reply.raw, request, configOf(request));
        next();
      });
    } catch (error) {
      report('fastify', `Fastify's routes are not named: ${(error as Error).message}`);
    }
  });
}
