// Preloaded into a real app: a connection to another host fails, and is printed for the test to find.
import { Socket } from 'node:net';

const { connect } = Socket.prototype;

Socket.prototype.connect = function (...args) {
  const [first, second] = args.flat();
  const host = first?.host ?? (typeof second === 'string' ? second : undefined);
  if ([undefined, 'localhost', '127.0.0.1', '::1'].includes(host)) return connect.apply(this, args);
  console.error(`tried to reach ${host}`);
  return this.destroy(new Error('Only loopback may be reached'));
};
