// Which proxies to trust cannot be guessed safely. But a request can show that the setting is wrong.
import type { IncomingMessage } from 'node:http';
import { addressKey } from './address.ts';

const TRUSTS_NONE =
  'limitRequests got a forwarded request, but the app trusts no proxy that sent it, so all the ' +
  'clients of a proxy share one allowance.';
const TRUSTS_ALL =
  'The app trusts every proxy, so a client can choose its own address, and a new allowance, with ' +
  'X-Forwarded-For.';

const SETTINGS = {
  Express: "set app.set('trust proxy', 1)",
  Koa: 'set new Koa({ proxy: true, maxIpsCount: 1 })',
  Fastify: "set trustProxy to its address, as in fastify({ trustProxy: '10.0.0.0/8' })",
  Hono: "give key: (c) => addressKey(c.req.header('x-forwarded-for')?.split(',').at(-1).trim())",
};

export type FrameworkName = keyof typeof SETTINGS;

const warningOf = (fault: string, setting: string) => `${fault} Behind one proxy, ${setting}`;

/** A limiter keeps one by its index, so add new ones at the end. */
export const PROXY_WARNINGS = Object.values(SETTINGS).flatMap((setting) => [
  warningOf(TRUSTS_NONE, setting),
  warningOf(TRUSTS_ALL, setting),
]);

/** More hops than any app has, from a network that is kept for examples. */
const FORGED = Array.from({ length: 20 }, (_, hop) => `203.0.113.${hop}`);

/** The header that names the client of a forwarded request. */
export function forwardedFor({ headers }: IncomingMessage): string | undefined {
  return (headers['x-forwarded-for'] ?? headers['x-real-ip'] ?? headers.forwarded) as string;
}

/** Whether the framework took the proxy for the client, though the proxy named another. */
export function trustsNoProxy(raw: IncomingMessage, address: string | undefined): boolean {
  const peer = addressKey(raw.socket?.remoteAddress);
  const named = addressKey(forwardedFor(raw)?.split(',').at(-1)?.trim());
  return address === peer && named !== peer;
}

/** `addressWith` gives the client's address as the framework would, had the request these headers. */
export function trustsEveryProxy(addressWith: (headers: Record<string, string>) => unknown) {
  return addressWith({ 'x-forwarded-for': FORGED.join(', ') }) === FORGED[0];
}

export function proxyWarning(framework: FrameworkName, fault: 'none' | 'all'): string {
  return warningOf(fault === 'none' ? TRUSTS_NONE : TRUSTS_ALL, SETTINGS[framework]);
}
