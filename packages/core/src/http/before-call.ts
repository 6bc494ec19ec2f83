import type { Socket } from 'node:net';

/**
 * Tells `listener` of each call of one socket's method, with its first argument, before the call
 * runs. Gives the function that undoes this.
 */
export function beforeCall(
  socket: Socket,
  name: 'write' | 'end' | 'destroy',
  listener: (argument: unknown) => void,
): () => void {
  const original = socket[name];
  function wrapper(this: Socket, argument: unknown) {
    listener(argument);
    // biome-ignore lint/complexity/noArguments: rest parameters would build an array for every write.
    return Reflect.apply(original, this, arguments);
  }
  // A stand-in for a socket may lack the method, which others test for.
  if (typeof original === 'function') socket[name] = wrapper;
  return () => {
    // If it has been wrapped again since, ours stays in the chain and passes calls on.
    if (socket[name] === wrapper) Object.assign(socket, { [name]: original });
  };
}
