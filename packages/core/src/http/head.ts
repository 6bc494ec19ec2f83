// The moment at which a response's status line is written. Node has no event for it, and the first byte
// may come much later, as under compression.
import type { ServerResponse } from 'node:http';
import type { Exchange } from './exchange.ts';
import { forEachExchange } from './exchanges.ts';
import { holderOf } from './holder.ts';

/** Registered, so that all copies of the package share one wrapper. */
const WRAPPED = Symbol.for('tallyring.head.1');

// An `import` of `node:http` would also load Node's fetch client, which takes 10 MB.
const nodeResponses = () => process.getBuiltinModule('node:http').ServerResponse.prototype;

const noteHead = (exchange: Exchange) => exchange.noteHead();

/**
 * Tells exchanges of that moment: for all of Node's HTTP/1 responses, or for one of another kind.
 * A wrapper on the prototype costs a request no closure and no property.
 */
export function watchHeads(response: object = nodeResponses()): void {
  if (WRAPPED in response) return;
  // Node's `writeHead` ends in `_storeHeader`, even for a library that took its copy before we came.
  const name = '_storeHeader' in response ? '_storeHeader' : 'writeHead';
  const target = response as Record<typeof name, () => unknown>;
  const holder = holderOf(target, name);
  Object.defineProperty(target, WRAPPED, { value: true });
  target[name] = function (this: ServerResponse) {
    // biome-ignore lint/complexity/noArguments: other wrappers of `writeHead` count its arguments.
    const result = Reflect.apply(holder[name], this, arguments);
    forEachExchange(this, noteHead);
    return result;
  };
}
