import { Buffer } from 'node:buffer';
import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { checkOptions } from '@tallyring/core/internal';
import { type Reply, textReply } from './reply.ts';

/**
 * HTTP Basic credentials, a function that admits a request by giving `true`, or `'none'`.
 * The types allow `undefined` so that `process.env` fits, but `dashboard` throws on it.
 */
export type DashboardAuth<Request = IncomingMessage> =
  | { username: string | undefined; password: string | undefined }
  | ((request: Request) => boolean | Promise<boolean>)
  | 'none';

/** Gives the refusal to send, or nothing if the request may pass. */
type Guard<Request> = (request: Request) => Reply | undefined | Promise<Reply | undefined>;

const CHALLENGE = textReply(401, 'Sign in to see this dashboard.', {
  'www-authenticate': 'Basic realm="tallyring", charset="UTF-8"',
});
const REFUSED = textReply(403, "The dashboard's auth function did not give true.");
const THREW = textReply(403, "The dashboard's auth function threw.");

/** Stands in for the value in a refusal, because a misplaced secret must not reach a log. */
function kindOf(value: unknown): string {
  if (value === undefined || value === null || typeof value === 'boolean') return String(value);
  if (value === '') return 'an empty string';
  return Array.isArray(value) ? 'an array' : `a value of type ${typeof value}`;
}

function checkCredential(name: string, value: unknown): string {
  if (typeof value !== 'string' || value === '') {
    throw new TypeError(`auth.${name} must be a string that is not empty; got ${kindOf(value)}`);
  }
  if (/\p{Cc}/u.test(value)) {
    throw new RangeError(
      `auth.${name} must have no line break or other control character, which nobody could type; trim it if it came from a file`,
    );
  }
  return value;
}

/** Digests are of one length, so comparing them tells nothing of the secret's. */
const digest = (text: string) => createHash('sha256').update(text.normalize()).digest();

function basicGuard(credentials: { username: unknown; password: unknown }): Guard<IncomingMessage> {
  checkOptions('auth', credentials, ['username', 'password']);
  const username = checkCredential('username', credentials.username);
  const password = checkCredential('password', credentials.password);
  if (username.includes(':')) {
    throw new RangeError('auth.username must have no colon, which HTTP Basic cannot carry');
  }
  const expected = digest(`${username}:${password}`);
  return ({ headers }) => {
    const [, encoded = ''] = /^basic +(\S+)$/i.exec(headers.authorization ?? '') ?? [];
    const given = digest(Buffer.from(encoded, 'base64').toString());
    return timingSafeEqual(given, expected) ? undefined : CHALLENGE;
  };
}

export function createGuard<Request extends IncomingMessage>(
  auth: DashboardAuth<Request>,
): Guard<Request> {
  if (auth === 'none') return () => undefined;
  if (typeof auth === 'function') {
    return async (request) => {
      try {
        return (await auth(request)) === true ? undefined : REFUSED;
      } catch {
        return THREW;
      }
    };
  }
  if (typeof auth === 'object' && auth !== null && !Array.isArray(auth)) return basicGuard(auth);
  throw new TypeError(
    `auth must be { username, password }, a function of the request, or 'none'; got ${kindOf(auth)}`,
  );
}
