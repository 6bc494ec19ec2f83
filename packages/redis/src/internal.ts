// What the command and `register` share. Not public API: it may change in any release.
export { type Connection, createConnection, isRedisUrl } from './connection.ts';
