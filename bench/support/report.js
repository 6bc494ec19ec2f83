/** A row's median and spread over the rounds, and whether the median meets the row's limit. */
export function summarise({ value, ...row }, rounds) {
  const values = rounds.map(value).filter(Number.isFinite);
  if (values.length === 0) return { ...row, median: null };
  values.sort((a, b) => a - b);
  const median = values[values.length >> 1];
  const limited = row.atMost !== undefined || row.atLeast !== undefined;
  const holds = median <= (row.atMost ?? Infinity) && median >= (row.atLeast ?? -Infinity);
  return { ...row, median, lowest: values[0], highest: values.at(-1), ...(limited && { holds }) };
}

const figure = (value) => Number(value.toPrecision(3)).toLocaleString('en-US');

export function formatRow({ label, unit, median, lowest, highest, atMost, atLeast, goal, holds }) {
  const start = `  ${label.padEnd(70)} `;
  if (median === null) return `${start}cannot run here`;
  const measured = `${figure(median)}${unit ? ` ${unit}` : '×'}`.padEnd(11);
  const spread = `(${figure(lowest)} … ${figure(highest)})`.padEnd(19);
  const notes = [
    holds !== undefined && (holds ? 'holds' : 'MISSES'),
    atMost !== undefined && `≤ ${atMost}`,
    atLeast !== undefined && `≥ ${atLeast}`,
    goal !== undefined && `(goal ${goal})`,
  ];
  return `${start}${measured} ${spread} ${notes.filter(Boolean).join(' ')}`.trimEnd();
}
