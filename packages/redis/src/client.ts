import { hash } from 'node:crypto';
import { refusal } from '@tallyring/core/internal';

interface IoRedis {
  evalsha(sha: string, keyCount: number, ...keysAndArguments: string[]): Promise<unknown>;
  eval(source: string, keyCount: number, ...keysAndArguments: string[]): Promise<unknown>;
}

interface NodeRedis {
  evalSha(sha: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>;
  eval(source: string, options: { keys: string[]; arguments: string[] }): Promise<unknown>;
}

/** An ioredis or node-redis client, standalone or of a cluster. It stays the caller's to close. */
export type RedisClient = IoRedis | NodeRedis;

/** Every command is a script, which both clients route alike and always to a primary. */
export interface Script {
  readonly source: string;
  readonly sha: string;
}

/** The script must give a flat list of strings and `false`, which no protocol or client rounds. */
export function script(source: string): Script {
  return { source, sha: hash('sha1', source) };
}

export type RunScript = (
  script: Script,
  keys: string[],
  args?: readonly string[],
) => Promise<(string | undefined)[]>;

function sender(client: RedisClient) {
  if ('evalsha' in Object(client)) {
    const ioredis = client as IoRedis;
    return (cached: boolean, text: string, keys: string[], args: readonly string[]) =>
      ioredis[cached ? 'evalsha' : 'eval'](text, keys.length, ...keys, ...args);
  }
  if ('evalSha' in Object(client)) {
    const nodeRedis = client as NodeRedis;
    return (cached: boolean, text: string, keys: string[], args: readonly string[]) =>
      nodeRedis[cached ? 'evalSha' : 'eval'](text, { keys, arguments: [...args] });
  }
  // Only its kind is shown: it may be a URL or an options object with a password in it.
  throw new TypeError(refusal('client', 'an ioredis or node-redis client', typeof client));
}

export function scriptRunner(client: RedisClient): RunScript {
  const send = sender(client);
  return async ({ source, sha }, keys, args = []) => {
    const reply = await send(true, sha, keys, args).catch((error: Error) => {
      if (!error.message.startsWith('NOSCRIPT')) throw error;
      return send(false, source, keys, args);
    });
    return (reply as unknown[]).map((item) => (item === null ? undefined : String(item)));
  };
}
