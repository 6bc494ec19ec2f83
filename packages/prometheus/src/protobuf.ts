// Prometheus's protobuf format: `io.prometheus.client.MetricFamily` messages, each after its length.
// It is the only format that carries native histograms.

import { forEachInSteps, SECOND, type Work } from '@tallyring/core/internal';
import {
  exponentialBuckets,
  type Family,
  type HistogramPoint,
  type Labels,
  type Point,
  type Reading,
  withFixedLabels,
} from '@tallyring/core/internal/export';
import type { Exemplar, Histogram } from '@tallyring/core/internal/query';
import protobuf, { type Writer } from 'protobufjs/minimal.js';
import { EXEMPLAR_LABEL, typeOf } from './names.ts';
import type { Naming } from './options.ts';

// A field's tag, from its number and its wire type.
const varint = (field: number) => field << 3;
const double = (field: number) => (field << 3) | 1;
const sized = (field: number) => (field << 3) | 2;

const FAMILY = { name: sized(1), help: sized(2), type: varint(3), metric: sized(4) };
const TYPES = { counter: 0, gauge: 1, histogram: 4 };
const METRIC = { label: sized(1), gauge: sized(2), counter: sized(3), histogram: sized(7) };
const LABEL = { name: sized(1), value: sized(2) };
const GAUGE = { value: double(1) };
const COUNTER = { value: double(1), created: sized(3) };
const HISTOGRAM = {
  count: varint(1),
  sum: double(2),
  bucket: sized(3),
  schema: varint(5),
  zeroThreshold: double(6),
  zeroCount: varint(7),
  span: sized(12),
  deltas: sized(13),
  created: sized(15),
};
const BUCKET = { count: varint(1), upperBound: double(2), exemplar: sized(3) };
const SPAN = { offset: varint(1), length: varint(2) };
const EXEMPLAR = { label: sized(1), value: double(2), time: sized(3) };
const TIMESTAMP = { seconds: varint(1), nanos: varint(2) };

function writeLabel(writer: Writer, tag: number, name: string, value: string): void {
  writer.uint32(tag).fork();
  writer.uint32(LABEL.name).string(name).uint32(LABEL.value).string(value).ldelim();
}

function writeTime(writer: Writer, tag: number, time: number): void {
  const seconds = Math.floor(time / SECOND);
  writer.uint32(tag).fork().uint32(TIMESTAMP.seconds).int64(seconds);
  writer.uint32(TIMESTAMP.nanos).int32(Math.floor(time - seconds * SECOND) * 1e6);
  writer.ldelim();
}

function writeBucket(writer: Writer, le: number, count: number, exemplar?: Exemplar): void {
  writer.uint32(HISTOGRAM.bucket).fork();
  writer.uint32(BUCKET.count).uint64(count).uint32(BUCKET.upperBound).double(le);
  if (exemplar) {
    writer.uint32(BUCKET.exemplar).fork();
    writeLabel(writer, EXEMPLAR.label, EXEMPLAR_LABEL, exemplar.traceId);
    writer.uint32(EXEMPLAR.value).double(exemplar.seconds);
    writeTime(writer, EXEMPLAR.time, exemplar.time);
    writer.ldelim();
  }
  writer.ldelim();
}

/** Empty buckets are left out, since Prometheus counts them against a scrape's bucket limit. */
function writeNativeBuckets(writer: Writer, histogram: Histogram): void {
  const { scale, zeroThreshold, zeroCount, first, counts } = exponentialBuckets(histogram);
  writer.uint32(HISTOGRAM.schema).sint32(scale);
  writer.uint32(HISTOGRAM.zeroThreshold).double(zeroThreshold);
  writer.uint32(HISTOGRAM.zeroCount).uint64(zeroCount);

  const deltas: number[] = [];
  let previous = 0;
  // A span's offset counts from the end of the span before it. The first one's counts from index 0.
  let offset = first;
  let length = 0;
  // The 0 that is added ends the last span.
  for (const count of [...counts, 0]) {
    if (count > 0) {
      deltas.push(count - previous);
      previous = count;
      length++;
    } else if (length > 0) {
      writer.uint32(HISTOGRAM.span).fork();
      writer.uint32(SPAN.offset).sint32(offset).uint32(SPAN.length).uint32(length).ldelim();
      offset = 1;
      length = 0;
    } else offset++;
  }
  if (deltas.length > 0) writer.uint32(HISTOGRAM.deltas).sint64s(deltas);
}

/** Prometheus takes a native histogram's exemplars from the classic buckets beside it. */
function writeHistogram(writer: Writer, { lifetime }: HistogramPoint): void {
  const { count, buckets, exemplars } = lifetime;
  writer.uint32(METRIC.histogram).fork();
  writer.uint32(HISTOGRAM.count).uint64(count).uint32(HISTOGRAM.sum).double(lifetime.durationSum);
  let index = 0;
  for (const bucket of buckets) writeBucket(writer, bucket.le, bucket.count, exemplars[index++]);
  writeBucket(writer, Infinity, count, exemplars[index]);
  writeNativeBuckets(writer, lifetime.exponential);
  writeTime(writer, HISTOGRAM.created, lifetime.startTime);
  writer.ldelim();
}

function writeCounter(writer: Writer, { value, startTime }: Point): void {
  writer.uint32(METRIC.counter).fork().uint32(COUNTER.value).double(value);
  if (startTime !== undefined) writeTime(writer, COUNTER.created, startTime);
  writer.ldelim();
}

function writeGauge(writer: Writer, { value }: Point): void {
  writer.uint32(METRIC.gauge).fork().uint32(GAUGE.value).double(value).ldelim();
}

function beginFamily(writer: Writer, family: Family, prefix: string): void {
  writer.fork();
  writer.uint32(FAMILY.name).string(prefix + family.name);
  writer.uint32(FAMILY.help).string(family.help);
  writer.uint32(FAMILY.type).int32(TYPES[typeOf(family)]);
}

export function* renderProtobuf(
  families: readonly Family[],
  reading: Reading,
  naming: Naming,
): Work<Uint8Array> {
  const writer = protobuf.Writer.create();

  function* writeFamily<P extends { labels: Labels }>(
    family: Family,
    points: Iterable<P>,
    write: (writer: Writer, point: P) => void,
  ) {
    const count = yield* forEachInSteps(points, (point, index) => {
      if (index === 0) beginFamily(writer, family, naming.prefix);
      const labels = withFixedLabels(point.labels, naming.labels);
      writer.uint32(FAMILY.metric).fork();
      for (const [name, value] of Object.entries(labels))
        writeLabel(writer, METRIC.label, name, value);
      write(writer, point);
      writer.ldelim();
    });
    if (count > 0) writer.ldelim();
  }

  for (const family of families) {
    if (family.type === 'histogram') {
      yield* writeFamily(family, family.points(reading), writeHistogram);
    } else {
      const write = family.type === 'counter' ? writeCounter : writeGauge;
      yield* writeFamily(family, family.points(reading), write);
    }
  }
  return writer.finish();
}
