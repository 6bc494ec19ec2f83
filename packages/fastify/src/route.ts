import { hasWildcard } from '@tallyring/core/internal/http';
import type { FastifyRequest } from 'fastify';
import { MOUNT, type MountConfig } from './marks.ts';

/** There is no `url` for a request that matched no route. */
export type RouteConfig = MountConfig & { readonly url?: string | undefined };

/** Where Fastify keeps a request's route. `null` once it is known not to be there. */
let contextKey: symbol | null | undefined;

/** `request.routeOptions.config`, without the dozen other fields that each read of that builds. */
export function configOf(request: FastifyRequest): RouteConfig {
  if (contextKey === undefined) {
    const keys = Object.getOwnPropertySymbols(request);
    contextKey = keys.find((key) => key.description === 'fastify.context') ?? null;
  }
  const contexts = request as unknown as Record<symbol, { config?: RouteConfig } | undefined>;
  // A second copy of Fastify has a symbol of its own.
  return (contextKey && contexts[contextKey]?.config) ?? request.routeOptions.config;
}

export function routeOf(request: FastifyRequest, config: RouteConfig, status: number | undefined) {
  const { url } = config;
  // A wildcard that finds nothing to serve, as for a missing static file, has not matched.
  if (status === 404 && url !== undefined && hasWildcard(url) && request.is404) return undefined;
  return config[MOUNT]?.route ?? url;
}
