// Finds runs of steps with more of something than usual: slow requests, 5xx, 4xx or requests. A run
// is a change once it is both several times the usual level and too large to be chance.

/** A log-likelihood ratio. Chance gives this much in about one run in a million. */
const EVIDENCE_TO_BEGIN = 14;
/** One in a thousand. Less will do to decide whether a known change goes on. */
const EVIDENCE_TO_DECIDE = 7;
/** A change in which everything fails must still allow for a request that does not. */
const HIGHEST_SHARE = 0.9;
/** The worst level is taken over at least this many requests: one error in one is not 100%. */
const LEAST_FOR_WORST = 20;
const NOTHING: Amount = { events: 0, exposure: 0 };

/** `events` in `exposure`: so many of the requests, or so many requests in the seconds. */
export interface Amount {
  readonly events: number;
  readonly exposure: number;
}

export interface Sample extends Amount {
  readonly start: number;
  readonly end: number;
  /** Of the events, as in a `Finding`. */
  readonly givenUp: number;
  /** In milliseconds; only for slow requests. */
  readonly p99: number;
  /** Set if the minute or hour before it had a raised share, so that a change may have begun there. */
  readonly lead: Lead | undefined;
}

export interface Lead {
  readonly start: number;
  /** The baseline before it. */
  readonly figure: number | null;
}

/** What a run is held against. It is fixed when the run begins. */
export interface Usual {
  /** Whether the level is a share of the requests. Otherwise it is requests a second. */
  readonly isShare: boolean;
  /** What the earlier steps had. */
  readonly seen: Amount;
  /** Events for each unit of exposure, erring high. */
  readonly level: number;
  /** A change has at least this many events more than usual. */
  readonly leastExcess: number;
  /** The figure to report as the baseline. */
  readonly figure: number | null;
  /** A share that is a change however little is known of the past. */
  readonly neverUsual?: number;
  /** Requests in later bins are slow; only for slow requests. */
  readonly lastFastBin?: number;
}

/** The samples that belong to a change, added up. */
interface Excess extends Amount, Lead {
  readonly until: number;
  readonly givenUp: number;
  /** The highest p99, or else the highest level, of what came before `rest`. */
  readonly worst: number;
  readonly rest: Amount;
}

export interface Run {
  readonly usual: Usual;
  /** None while the run may be chance. */
  change: Excess | undefined;
  /** Those that are not part of the change, or not yet. */
  samples: Sample[];
}

function sumOf(amounts: readonly Amount[]): Amount {
  if (amounts.length === 1) return amounts[0]!;
  const sum = { events: 0, exposure: 0 };
  for (const { events, exposure } of amounts) {
    sum.events += events;
    sum.exposure += exposure;
  }
  return sum;
}

/** About two standard deviations up, because a short history may have been lucky. */
export const erringHigh = (count: number): number => count + 2 * Math.sqrt(count) + 2;

/** Whether a share is clearly above the usual, if not by enough to be a change. */
export function isRaised({ events, exposure }: Amount, { isShare, seen }: Usual): boolean {
  const due = seen.exposure > 0 ? (erringHigh(seen.events) / seen.exposure) * exposure : 0;
  return isShare && events > due + 3 * Math.sqrt(due) + 1;
}

/** Twice the usual rate, or three times the usual odds: about three times a small share. */
export function isHigh({ events, exposure }: Amount, { isShare, level }: Usual): boolean {
  return events > exposure * (isShare ? (3 * level) / (1 + 2 * level) : 2 * level);
}

/** Binomial for a share and Poisson for a rate, without the terms that cancel in a ratio. */
function logLikelihood(
  { events, exposure }: Amount,
  isShare: boolean,
  level = events / exposure,
): number {
  const ofEvents = events > 0 ? events * Math.log(level) : 0;
  if (!isShare) return ofEvents - level * exposure;
  return exposure > events ? ofEvents + (exposure - events) * Math.log(1 - level) : ofEvents;
}

/** How much better `level` explains the amount than the usual level does. */
const evidenceFor = (amount: Amount, usual: Usual, level?: number) =>
  logLikelihood(amount, usual.isShare, level) - logLikelihood(amount, usual.isShare, usual.level);

const evidenceIn = (amount: Amount, usual: Usual) =>
  isHigh(amount, usual) ? evidenceFor(amount, usual) : 0;

/** How much better two levels explain it all than one. A short history can prove only so much. */
function evidenceOfDifference(amount: Amount, { seen, isShare }: Usual): number {
  if (seen.exposure === 0) return 0;
  const apart = logLikelihood(amount, isShare) + logLikelihood(seen, isShare);
  return apart - logLikelihood(sumOf([amount, seen]), isShare);
}

/** Makes the run's samples from `first` on part of its change. */
function absorb(run: Run, first = 0): void {
  const { usual, change } = run;
  const samples = first > 0 ? run.samples.slice(first) : run.samples;
  run.samples = [];
  const opening = samples[0]!;
  const { start, figure } = change ??
    opening.lead ?? { start: opening.start, figure: usual.figure };
  let { events = 0, exposure = 0, worst = 0, givenUp = 0, rest = NOTHING } = change ?? {};
  for (const sample of samples) {
    events += sample.events;
    exposure += sample.exposure;
    givenUp += sample.givenUp;
    worst = Math.max(worst, sample.p99);
    if (usual.lastFastBin !== undefined) continue;
    rest = sumOf([rest, sample]);
    if ((usual.isShare ? rest.exposure : rest.events) < LEAST_FOR_WORST) continue;
    worst = Math.max(worst, rest.events / rest.exposure);
    rest = NOTHING;
  }
  run.change = {
    start,
    figure,
    until: samples.at(-1)!.end,
    events,
    exposure,
    givenUp,
    worst,
    rest,
  };
}

/** If the run is a change, cuts it to its likeliest start. */
function confirm(run: Run): void {
  const { samples, usual } = run;
  const suffix = { events: 0, exposure: 0 };
  const best = { first: 0, evidence: 0, events: 0, exposure: 0 };
  for (let first = samples.length - 1; first >= 0; first--) {
    const sample = samples[first] as Sample;
    suffix.events += sample.events;
    suffix.exposure += sample.exposure;
    const evidence = evidenceIn(suffix, usual);
    if (evidence <= best.evidence) continue;
    best.first = first;
    best.evidence = evidence;
    best.events = suffix.events;
    best.exposure = suffix.exposure;
  }
  if (best.evidence < EVIDENCE_TO_BEGIN) return;
  const { neverUsual = Infinity, level } = usual;
  const outright = evidenceIn(best, { ...usual, level: Math.min(1, Math.max(level, neverUsual)) });
  if (Math.max(outright, evidenceOfDifference(best, usual)) < EVIDENCE_TO_BEGIN) return;
  if (best.events - usual.level * best.exposure < usual.leastExcess) return;
  absorb(run, best.first);
}

/** Adds a sample. Gives false if the run is over: it was chance, or the change has ended. */
export function extend(run: Run, sample: Sample): boolean {
  const { samples, usual, change } = run;
  samples.push(sample);
  if (!change) {
    if (!isHigh(sumOf(samples), usual)) return false;
    confirm(run);
    return true;
  }
  const highest = usual.isShare ? Math.max(HIGHEST_SHARE, (1 + usual.level) / 2) : Infinity;
  const level = Math.min(highest, change.events / change.exposure);
  const goesOn = evidenceFor(sumOf(samples), usual, level);
  if (goesOn > 0 || evidenceIn(sample, usual) >= EVIDENCE_TO_DECIDE) {
    absorb(run);
    return true;
  }
  return goesOn > -EVIDENCE_TO_DECIDE;
}
