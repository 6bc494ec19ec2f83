const COLLECTOR = Symbol.for('tallyring.collector.1');

/** What exporters and the dashboard are told of a limiter or an aggregate. */
export const readingOf = (owner, maxKeys) => owner[COLLECTOR].read(maxKeys);

/** The same limiter or aggregate, for exporters, but for how it is read. */
export const readBy = (owner, read) => ({ [COLLECTOR]: { ...owner[COLLECTOR], read } });
