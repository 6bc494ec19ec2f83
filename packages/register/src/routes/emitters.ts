// Express and Koa announce no app, and a bundle hides their modules. But each app is an event emitter, and
// makes a call of its own as it is set up.
import { EventEmitter } from 'node:events';

/** Tells `listener`, which must not throw, of each emitter on which `method` is called for `event`. */
export function beforeEmitterCall(
  method: 'on' | 'listenerCount',
  event: string,
  listener: (emitter: object) => void,
): void {
  const original: (name: string, callback: () => void) => unknown = EventEmitter.prototype[method];
  function wrapper(this: object, name: string, callback: () => void) {
    if (name === event) listener(this);
    return original.call(this, name, callback);
  }
  Object.assign(EventEmitter.prototype, { [method]: wrapper });
}
