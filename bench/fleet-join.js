import { measureMember, stallRows } from './support/fleet-member.js';

export const title = 'what does joining cost a tally with a day of 2,000 busy series?';

export const rounds = 5;

export const together = [['tallyring']];

export const contenders = {
  async tallyring() {
    // Memory can be measured only once in a process, so the set-up measures and the round reports it.
    const result = await measureMember();
    return result && (() => result);
  },
};

const of = (figure) => (round) => round.tallyring && figure(round.tallyring);

export const rows = [
  { label: "the tally's own memory", value: of(({ tally }) => tally / 1e6), unit: 'MB' },
  { label: 'added by joining, at the peak', value: of(({ added }) => added / 1e6), unit: 'MB' },
  { label: "added ÷ the tally's own", value: of(({ added, tally }) => added / tally) },
  { label: 'sent an interval', value: of(({ bytes }) => bytes / 1000), unit: 'kB' },
  ...stallRows('tallyring'),
];
