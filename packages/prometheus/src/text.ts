// Prometheus's text format and OpenMetrics, written directly: going through a registry builds an
// object for every line, and that is most of what a scrape costs.
import { Buffer } from 'node:buffer';
import { forEachInSteps, SECOND, type Work } from '@tallyring/core/internal';
import {
  type Family,
  type HistogramPoint,
  type Labels,
  type Point,
  type Reading,
  withFixedLabels,
} from '@tallyring/core/internal/export';
import type { Exemplar } from '@tallyring/core/internal/query';
import { EXEMPLAR_LABEL, openMetricsName, typeOf } from './names.ts';
import type { Naming } from './options.ts';
import { formatNumber, Output } from './output.ts';

const NEWLINE = '\n'.charCodeAt(0);
const SPECIAL = /[\\"\n]/;

function escapeValue(value: string): string {
  return SPECIAL.test(value) ? value.replace(/[\\"]/g, '\\$&').replaceAll('\n', '\\n') : value;
}

/** From after the opening brace to before the value. Empty if there are no labels. */
function formatEnding(labels: Labels): string {
  let text = '';
  for (const name in labels) text += `${text && ','}${name}="${escapeValue(labels[name] ?? '')}"`;
  return text && `${text}} `;
}

function formatExemplar({ traceId, seconds, time }: Exemplar): string {
  const timestamp = (time / SECOND).toFixed(3);
  return ` # {${EXEMPLAR_LABEL}="${traceId}"} ${seconds} ${timestamp}`;
}

export function* renderText(
  families: readonly Family[],
  reading: Reading,
  naming: Naming,
  { openMetrics, expectedBytes }: { openMetrics: boolean; expectedBytes: number },
): Work<Buffer> {
  const output = new Output(expectedBytes);
  /** All the lines of a series share one. */
  const endings = new Map<Labels, Buffer>();

  function endingOf(labels: Labels): Buffer {
    let ending = endings.get(labels);
    if (!ending) {
      ending = Buffer.from(formatEnding(withFixedLabels(labels, naming.labels)));
      endings.set(labels, ending);
    }
    return ending;
  }

  function line(start: Buffer, ending: Buffer, value: number, exemplar?: Exemplar): void {
    output.bytes(start);
    output.bytes(ending);
    output.number(value);
    if (exemplar && openMetrics) output.text(formatExemplar(exemplar));
    output.byte(NEWLINE);
  }

  function numberWriter(name: string) {
    const [bare, labelled] = [Buffer.from(`${name} `), Buffer.from(`${name}{`)];
    return ({ labels, value }: Point) => {
      const ending = endingOf(labels);
      line(ending.length > 0 ? labelled : bare, ending, value);
    };
  }

  function histogramWriter(name: string) {
    // OpenMetrics would spell 1 as 1.0, but to Prometheus 2 that is another series.
    const startOf = (le: number) => Buffer.from(`${name}_bucket{le="${formatNumber(le)}",`);
    const infinity = startOf(Infinity);
    /** By position. Only in a fleet can the next series have other bounds. */
    const starts: { le: number; bytes: Buffer }[] = [];
    const [sum, count] = [Buffer.from(`${name}_sum{`), Buffer.from(`${name}_count{`)];
    return ({ labels, lifetime }: HistogramPoint) => {
      const { buckets, exemplars } = lifetime;
      const ending = endingOf(labels);
      let index = 0;
      for (const { le, count } of buckets) {
        let start = starts[index];
        if (start?.le !== le) start = starts[index] = { le, bytes: startOf(le) };
        line(start.bytes, ending, count, exemplars[index++]);
      }
      line(infinity, ending, lifetime.count, exemplars[index]);
      line(sum, ending, lifetime.durationSum);
      line(count, ending, lifetime.count);
    };
  }

  function writeFamily<P>(family: Family, points: Iterable<P>, write: (point: P) => void) {
    const type = typeOf(family);
    const name = naming.prefix + (openMetrics ? openMetricsName(family.name, type) : family.name);
    return forEachInSteps(points, (point, index) => {
      if (index === 0) output.text(`# HELP ${name} ${family.help}\n# TYPE ${name} ${type}\n`);
      write(point);
    });
  }

  for (const family of families) {
    const name = naming.prefix + family.name;
    if (family.type === 'histogram') {
      yield* writeFamily(family, family.points(reading), histogramWriter(name));
    } else {
      yield* writeFamily(family, family.points(reading), numberWriter(name));
    }
  }
  if (openMetrics) output.text('# EOF\n');
  return output.finish();
}
