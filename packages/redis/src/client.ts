import { hash } from 'node:crypto';
import { mustBe } from '@tallyring/core/internal';
import { attempting } from './attempts.ts';

const MOVED_ATTEMPTS = 4;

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
  options?: {
    /** Sends the script itself, without first trying whether Redis has it. */
    sendsSource?: boolean;
    /** Whether waiting for the reply keeps the process alive. Default true. */
    keepsAlive?: boolean;
  },
) => Promise<(string | undefined)[]>;

/** node-redis's callback interface: `legacyMode` in version 4, and the result of `legacy()` later. */
function takesCallbacks(client: unknown): boolean {
  const { options, constructor: kind } = Object(client);
  return options?.legacyMode === true || kind?.name === 'RedisLegacyClient';
}

/**
 * A command that nobody waits for is sent only to a client that is `ready`. In the queue of one
 * that is `away`, it would hold up the app's `quit`.
 */
export function clientState(client: RedisClient): 'ready' | 'away' | 'closed' {
  const { status = 'ready', isOpen, isReady } = Object(client);
  if (status === 'end' || isOpen === false) return 'closed';
  return status === 'ready' && isReady !== false ? 'ready' : 'away';
}

function sender(client: RedisClient) {
  if (takesCallbacks(client)) {
    const allowed = 'one that gives promises: make a node-redis client without legacyMode';
    throw new TypeError(mustBe('client', allowed, 'legacyMode'));
  }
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
  throw new TypeError(mustBe('client', 'an ioredis or node-redis client', typeof client));
}

/** When an ACL stops a script, Redis before 7.2 gives the script's line, and not the command. */
function namingDeniedCommand(error: Error, source: string): Error {
  if (!/can't run this command|ACL failure in script/.test(error.message)) return error;
  const line = source.split('\n')[Number(/user_script:(\d+)/.exec(error.message)?.[1]) - 1];
  const commandsIn = (text = '') =>
    Array.from(text.matchAll(/redis\.p?call\('(\w+)'/g), (call) => call[1]);
  const onLine = commandsIn(line);
  const commands = [...new Set(onLine.length > 0 ? onLine : commandsIn(source))].join(', ');
  return new Error(`the Redis user must be allowed ${commands} (${error.message})`, {
    cause: error,
  });
}

/**
 * node-redis 4 sends a cluster's scripts to any node, and now and then runs out of redirections. A
 * script that was redirected has not run, so it is safe to send again.
 */
function followingMoves(send: ReturnType<typeof sender>): ReturnType<typeof sender> {
  const isMoved = ({ message }: Error) => message.startsWith('MOVED ');
  return (...command) => attempting(MOVED_ATTEMPTS, isMoved, () => send(...command));
}

export function scriptRunner(client: RedisClient): RunScript {
  const send = followingMoves(sender(client));
  return async ({ source, sha }, keys, args = [], { sendsSource = false } = {}) => {
    let reply: unknown;
    try {
      reply = await send(!sendsSource, sendsSource ? source : sha, keys, args).catch(
        (error: Error) => {
          if (!error.message.startsWith('NOSCRIPT')) throw error;
          return send(false, source, keys, args);
        },
      );
    } catch (error) {
      throw namingDeniedCommand(error as Error, source);
    }
    return (reply as unknown[]).map((item) => (item === null ? undefined : String(item)));
  };
}
