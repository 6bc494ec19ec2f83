// V8 keeps an ioredis command, with its arguments, until a full collection. New bytes for each command
// would bring those on, so large arguments are copied into one buffer that is used again.
import { Buffer } from 'node:buffer';

type Argument = string | Uint8Array;

export function reusingBytes<Reply>(send: (args: Argument[]) => Promise<Reply>) {
  let spare: Buffer | undefined;
  return async (args: readonly Argument[]): Promise<Reply> => {
    const length = args.reduce((sum, arg) => sum + (typeof arg === 'string' ? 0 : arg.length), 0);
    const bytes = spare && spare.length >= length ? spare : Buffer.allocUnsafeSlow(2 * length);
    spare = undefined;
    let end = 0;
    const copies = args.map((arg) => {
      if (typeof arg === 'string') return arg;
      bytes.set(arg, end);
      end += arg.length;
      return bytes.subarray(end - arg.length, end);
    });
    const reply = await send(copies);
    // Not after a failure, when the client may still send the command.
    spare = bytes;
    return reply;
  };
}
