import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { isRedisUrl } from '@tallyring/redis/internal';
import { UsageError } from '../errors.ts';
import { openDashboard } from './dashboard.ts';
import { openFolder } from './folder.ts';
import { type FleetChoice, openRedis } from './redis.ts';
import type { Target } from './target.ts';

const HAS_SCHEME = /^[a-z][\w+.-]*:\/\//i;
/** A port or a well-known local host tells an address from the path of a folder. */
const ADDRESS = /^([^/]*:\d+|localhost|\d+(\.\d+){3})([/?#]|$)/i;
const CREDENTIALS = /^[^/]*:[^/]*@/;

function urlOf(text: string): URL | undefined {
  if (!HAS_SCHEME.test(text)) {
    if (existsSync(text)) return undefined;
    if (ADDRESS.test(text)) return urlOf(`http://${text.replace(/^:/, 'localhost:')}`);
    // Taken for a missing folder, it would be printed with its password.
    if (CREDENTIALS.test(text))
      throw new UsageError('start the URL with https://, http:// or redis://');
    return undefined;
  }
  if (URL.canParse(text)) return new URL(text);
  throw new UsageError('the URL is not valid: check its host and port, and escape any password');
}

export async function openTarget(text: string, choice: FleetChoice): Promise<Target> {
  const url = urlOf(text);
  if (url && isRedisUrl(url)) return openRedis(url, choice);
  if (choice.name !== undefined) throw new UsageError('--name is only for a redis URL');
  if (choice.prefix !== undefined) throw new UsageError('--key-prefix is only for a redis URL');
  if (!url) return openFolder(text);
  if (url.protocol === 'file:') return openFolder(fileURLToPath(url));
  if (/^https?:$/.test(url.protocol)) return openDashboard(url);
  throw new UsageError(`a URL must start with http, https, redis or rediss; got ${url.protocol}//`);
}
