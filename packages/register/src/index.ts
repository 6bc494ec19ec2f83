import type { Tally } from '@tallyring/core';
import { start } from './start.ts';

/** Registered, because `--require` and `import` may load two copies, and an app's bundle a third. */
const REGISTERED: unique symbol = Symbol.for('tallyring.register.1');

const holder = process as { [REGISTERED]?: Tally };
holder[REGISTERED] ??= start();

/**
 * The tally in which every HTTP server of this process is counted.
 *
 * @example
 * // node --import tallyring/register app.js
 * app.use(shedLoad(tally));
 */
export const tally: Tally = holder[REGISTERED];
