// Prints the resident bytes that the code, and then one idle tally, add to a process that has Express.
import 'express';
import { residentBytes } from './measure.js';

residentBytes();
const atStart = residentBytes();
const { createTally } = await import('tallyring');
const loaded = residentBytes();
const tally = createTally(JSON.parse(process.argv[2]));
tally.counts();
tally.routes('1m');
const idle = residentBytes();
tally.close();
console.log(JSON.stringify({ code: loaded - atStart, tally: idle - loaded }));
