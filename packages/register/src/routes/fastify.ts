import { subscribe } from 'node:diagnostics_channel';
import { configOf, routeOf } from '@tallyring/fastify/internal';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { report } from '../report.ts';
import { loadedPrototypes } from './loaded-classes.ts';
import type { Namers } from './namers.ts';

const REPLY_FILE = /[\\/]fastify[^\\/]*[\\/]lib[\\/]reply\.js$/;
const FIELD = { configurable: true, enumerable: true, writable: true };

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

  // An instance that was made earlier is reached as each reply is given its request.
  function set(this: FastifyReply, request: FastifyRequest): void {
    Object.defineProperty(this, 'request', { ...FIELD, value: request });
    try {
      name(request.raw, this.raw, request, configOf(request));
    } catch {
      // A reply that a plugin has made by hand.
    }
  }
  for (const prototype of loadedPrototypes(REPLY_FILE)) {
    Reflect.defineProperty(prototype, 'request', { configurable: true, set });
  }
}
