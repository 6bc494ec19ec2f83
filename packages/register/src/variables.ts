// Reads the TALLYRING_ variables. No message repeats the store or the password, which may hold a secret.
import { isIP } from 'node:net';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkInteger, mustBe } from '@tallyring/core/internal';
import { isRedisUrl } from '@tallyring/redis/internal';

type Environment = NodeJS.ProcessEnv;

export type Store = { folder: string } | { redis: string };

/** Docker's `--env-file` keeps quotes, and a file's last line break comes with its text. */
const clean = (text = '') =>
  text
    .trim()
    .replace(/^(["'])(.*)\1$/, '$2')
    .trim() || undefined;

export function readAddress(env: Environment): { host: string; port: number } {
  const port = checkInteger('TALLYRING_PORT', clean(env.TALLYRING_PORT) ?? 9464, 0, 65_535);
  const host = clean(env.TALLYRING_HOST)?.replace(/^\[(.*)\]$/, '$1') ?? '127.0.0.1';
  if (isIP(host) || /^[\w.-]+$/.test(host)) return { host, port };
  throw new TypeError(mustBe('TALLYRING_HOST', 'a host name or an address, such as 0.0.0.0', host));
}

export function readPassword(env: Environment): string | undefined {
  const password = env.TALLYRING_PASSWORD?.replace(/[\r\n]+$/, '') || undefined;
  if (!password || !/\p{Cc}/u.test(password)) return password;
  throw new TypeError('TALLYRING_PASSWORD must have no line break or other control character');
}

export function readStore(env: Environment): Store | undefined {
  const text = clean(env.TALLYRING_STORE);
  if (text === undefined) return undefined;
  const url = text.includes('://') && URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'file:') return { folder: fileURLToPath(url) };
  if (url && isRedisUrl(url) && /^\/?\d*\/?$/.test(url.pathname)) return { redis: url.href };
  // A folder made of an address would keep each host's counts apart, and nobody would be told.
  if (!/^\w\w+:\/|:\/\/|^[^/]*(:\d+(\/|$)|:[^/]*@)/.test(text))
    return { folder: resolve(text.replace(/^~(?=$|\/)/, homedir)) };
  throw new TypeError('TALLYRING_STORE must be a folder, or a URL such as redis://host:6379/0');
}

/** Gives a test of a request's URL, if any path is to be ignored. A last `*` stands for any rest. */
export function readIgnored(env: Environment): ((url?: string) => boolean) | undefined {
  const listed = (env.TALLYRING_IGNORE ?? '').replace(/["']/g, '');
  const given = listed.split(',').flatMap((path) => clean(path) ?? []);
  if (given.length === 0) return undefined;
  const patterns = given.map((path) => {
    // Spelt as a client would send it.
    const url = new URL('http://localhost');
    url.pathname = path.replace(/^\w+:\/\/[^/]*|\?.*/g, '');
    const literal = url.pathname.replace(/\/$|\*+$/, '').replace(/[^\w/]/g, '\\$&');
    return path.endsWith('*') ? literal : `${literal}/?(?:\\?|$)`;
  });
  const ignored = new RegExp(`^(?:${patterns.join('|')})`);
  return (url = '') => ignored.test(url);
}
