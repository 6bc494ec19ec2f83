import type { Request } from 'express';

/** For the prototype of each app's requests: the app's settings, unless it has replaced `req.ip`. */
const settingsByPrototype = new WeakMap<object, Record<string, unknown> | null>();

function settingsOf(prototype: Request): Record<string, unknown> | null {
  let owner: object | null = prototype;
  while (owner && !Object.hasOwn(owner, 'ip')) owner = Object.getPrototypeOf(owner);
  const getter = owner && Object.getOwnPropertyDescriptor(owner, 'ip')?.get;
  const isExpress = getter?.name === 'ip' && Object.hasOwn(owner as object, 'subdomains');
  const settings = (isExpress && prototype.app?.settings) || null;
  settingsByPrototype.set(prototype, settings);
  return settings;
}

/** `req.ip`. Its getter is a fifth of a limiter's cost, and with no trusted proxy gives the socket's. */
export function addressOf(req: Request): string | undefined {
  const prototype = Object.getPrototypeOf(req);
  const known = settingsByPrototype.get(prototype);
  const settings = known === undefined ? settingsOf(prototype) : known;
  const isDirect = settings?.['trust proxy'] === false && !Object.hasOwn(req, 'ip');
  return (isDirect ? undefined : req.ip) ?? req.socket.remoteAddress;
}
