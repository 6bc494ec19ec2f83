// Finds when an event loop was blocked or saturated, and puts the changes that this caused under it.
import { MINUTE, periodStart, SECOND, type Work } from '@tallyring/core/internal';
import {
  type LoopPeriod,
  middleOfLifetimeBin,
  routeKey,
  TIERS,
} from '@tallyring/core/internal/query';
import { groupBy, NO_ROUTE, type Row, type Subject } from './change.ts';
import { JOINING_GAP } from './detector.ts';
import { firstKept, tierAt } from './steps.ts';
import type { Look } from './track.ts';

/** A turn is late from this delay on, which is more than a garbage collection usually takes. */
const LATE_MS = 100;
const SATURATED = 0.9;
/** With less than either, a stall is an overload only if it has victims. */
const SURE = { saturatedMs: 5 * SECOND, lostMs: SECOND, lostShare: 0.1, lateTurns: 2 };
const LEAST_VICTIMS = 2;

/** A thread's period, or the part of it that finer ones do not cover. */
interface LoopStep {
  readonly period: LoopPeriod;
  readonly start: number;
  end: number;
  busy: number;
  /** The late turns, and the milliseconds by which they were late. */
  turns: number;
  lost: number;
}

function stepOf(period: LoopPeriod, length: number): LoopStep {
  const { start, busy, delays, max } = period;
  const step = { period, start, end: start + length, busy, turns: 0, lost: 0 };
  for (let at = 0; max >= LATE_MS && at < delays.length; at += 2) {
    const delay = Math.min(max, middleOfLifetimeBin(delays[at]!));
    if (delay < LATE_MS) continue;
    step.turns += delays[at + 1]!;
    step.lost += delay * delays[at + 1]!;
  }
  return step;
}

/** For each thread, oldest first. */
function* loopSteps({ reader, time }: Look): Work<LoopStep[][]> {
  const threads = new Map<string, LoopStep[]>();
  let finer = new Map<string, LoopStep[]>();
  let cut = Infinity;
  for (const tier of TIERS) {
    const read: LoopStep[] = [];
    for (const period of reader.loopPeriods(tier, firstKept(time, tier), time)) {
      if (read.push(stepOf(period, tier.period)) % 64 === 0) yield;
    }
    const byThread = groupBy(read, ({ period }) => period.thread);
    for (const [thread, steps] of byThread) {
      const kept = steps.filter(({ start }) => start < cut).map((step) => ({ ...step }));
      const last = kept.find(({ end }) => end > cut);
      for (const part of last ? (finer.get(thread) ?? []) : []) {
        if (part.start >= last!.end) continue;
        for (const figure of ['busy', 'turns', 'lost'] as const) last![figure] -= part[figure];
      }
      if (last) last.end = cut;
      yield void threads.set(thread, [...kept, ...(threads.get(thread) ?? [])]);
    }
    [finer, cut] = [byThread, firstKept(time, tier)];
  }
  return Array.from(threads.values(), (steps) => steps.sort((a, b) => a.start - b.start));
}

const isSaturated = ({ start, end, busy }: LoopStep) => busy >= SATURATED * (end - start);

/** A late turn on an idle loop is the host's doing, such as a suspension. */
const isMarked = (step: LoopStep) =>
  isSaturated(step) ||
  (step.turns > 0 && step.busy > 0 && step.lost >= Math.max(LATE_MS, (step.end - step.start) / 60));

interface Episode {
  start: number;
  until: number;
  isSure: boolean;
  baseline: number | null;
  steps: LoopStep[];
}

function isSure(steps: readonly LoopStep[], length: number): boolean {
  const sum = (figure: (step: LoopStep) => number) =>
    steps.reduce((all, step) => all + figure(step), 0);
  const lost = Math.min(
    sum((step) => step.lost),
    sum((step) => step.busy),
  );
  if (sum((step) => (isSaturated(step) ? step.end - step.start : 0)) >= SURE.saturatedMs)
    return true;
  return (
    sum(({ turns }) => turns) >= SURE.lateTurns &&
    lost >= Math.max(SURE.lostMs, SURE.lostShare * length)
  );
}

function episodesOf(steps: readonly LoopStep[]): Episode[] {
  const episodes: Episode[] = [];
  const calm: number[] = [];
  for (const step of steps) {
    const last = episodes.at(-1);
    if (!isMarked(step)) {
      // The longest delay of a period that is cut short may be from after the cut.
      if (step.period.max < LATE_MS) calm.push(step.period.max);
    } else if (last && step.start - last.until <= JOINING_GAP) {
      last.steps.push(step);
      last.until = step.end;
    } else {
      // A late turn is noted when it ends.
      const lateBy = step.end - step.start > SECOND ? 0 : periodStart(step.period.max, SECOND);
      const baseline = calm.toSorted((a, b) => a - b)[calm.length >> 1] ?? null;
      episodes.push({
        start: step.start - lateBy,
        until: step.end,
        isSure: false,
        baseline,
        steps: [step],
      });
    }
  }
  for (const each of episodes) {
    // It may fill only a part of its first and last minutes or hours.
    const [first, last] = [each.steps[0]!, each.steps.at(-1)!];
    const length = each.until - each.start;
    const inner = Math.max(last.start - first.end, Math.min(length, 10 * SECOND), length / 6);
    each.isSure = isSure(each.steps, inner);
  }
  return episodes;
}

/** Episodes of different threads at one time are one incident. */
function merged(all: Episode[]): Episode[] {
  const episodes: Episode[] = [];
  for (const each of all.sort((a, b) => a.start - b.start)) {
    const last = episodes.findLast(({ isSure }) => isSure === each.isSure);
    if (!last || each.start > last.until) episodes.push(each);
    else {
      last.until = Math.max(last.until, each.until);
      last.steps.push(...each.steps);
    }
  }
  return episodes.sort((a, b) => Number(b.isSure) - Number(a.isSure));
}

/** The route that took at least half of the time that was sampled. */
function causeOf(steps: readonly LoopStep[]): Subject {
  const times = steps.flatMap(({ period }) => period.routes);
  const total = (some: typeof times) => some.reduce((sum, [, , ms]) => sum + ms, 0);
  const sampled = steps.reduce((sum, { period }) => sum + period.sampled, 0);
  const least = Math.max(sampled, total(times)) / 2;
  const routes = groupBy(times, ([method, route]) => routeKey(method, route));
  const [cause] = [...routes.values()].find((some) => total(some) >= least) ?? [];
  return cause ? { method: cause[0], route: cause[1] } : NO_ROUTE;
}

function isVictim(row: Row, overload: Row, isSure: boolean, time: number): boolean {
  const { kind, worst, baseline } = row;
  const slack = Math.max(JOINING_GAP, tierAt(overload.until, time).period);
  const early = Math.max(JOINING_GAP, tierAt(overload.start - JOINING_GAP, time).period);
  if (row.start < overload.start - early || row.start > overload.until + slack / 2) return false;
  if (overload.end !== null && row.until > overload.end + slack) return false;
  if (kind === 'failing') return 2 * row.givenUp >= row.size;
  if (kind === 'hung') return worst <= 3 * overload.worst;
  if (kind === 'slow') return isSure || worst <= 2 * (overload.worst + (baseline ?? 0));
  if (kind === 'silent') return row.until - row.start <= 3 * overload.worst + (isSure ? MINUTE : 0);
  return kind === 'surge' && isSure;
}

/** The rows, with each overload in place of its victims. */
export function* withOverloads(all: readonly Row[], look: Look): Work<Row[]> {
  const { time } = look;
  const episodes: Episode[] = [];
  for (const steps of yield* loopSteps(look)) yield void episodes.push(...episodesOf(steps));
  const overloads: Row[] = [];
  let rows = all;
  for (const { start, isSure, baseline, steps, ...episode } of merged(episodes)) {
    const until = Math.min(episode.until, time);
    const overload: Row = {
      kind: 'overloaded',
      start,
      end: time - until <= JOINING_GAP ? null : until,
      until,
      baseline,
      worst: steps.reduce((most, { period }) => Math.max(most, period.max), 0),
      size: steps.reduce((sum, { busy }) => sum + busy, 0),
      givenUp: 0,
      subject: NO_ROUTE,
      related: [],
    };
    const victims = rows.filter((row) => isVictim(row, overload, isSure, time));
    yield;
    if (!isSure && victims.length < LEAST_VICTIMS) continue;
    overloads.push({ ...overload, subject: causeOf(steps), related: victims });
    const taken = new Set(victims);
    rows = rows.filter((row) => !taken.has(row));
  }
  return [...overloads, ...rows];
}
