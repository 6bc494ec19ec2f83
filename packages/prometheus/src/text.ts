// Prometheus' text format, written directly: going through a registry builds an object for every
// line, and that is most of the time for which a scrape holds the event loop.
import type { Source } from '@tallyring/core';
import { FAMILIES, type Labels, type Reading, read } from './families.ts';
import type { Exposition } from './respond.ts';

const ESCAPES: Record<string, string> = { '\\': '\\\\', '"': '\\"', '\n': '\\n' };

/** `join` gives a flat string, which is quick to copy into each of a series' lines. */
function formatLabels(labels: Labels): string {
  const parts: string[] = [];
  for (const [name, value] of Object.entries(labels)) {
    parts.push(parts.length > 0 ? ',' : '', name, '="');
    parts.push(
      value.replace(/[\\"\n]/g, (found) => ESCAPES[found] ?? found),
      '"',
    );
  }
  return parts.join('');
}

/** Text is encoded this often, so that its pieces die young instead of being copied by the collector. */
const CHUNK_LENGTH = 16_384;

function render(reading: Reading, prefix: string): Buffer {
  const chunks: Buffer[] = [];
  let text = '';
  for (const { name, type, help, collect } of FAMILIES) {
    const metric = prefix + name;
    const bucketStarts = new Map<number | string, string>();
    let heading = `# HELP ${metric} ${help}\n# TYPE ${metric} ${type}\n`;
    let previous: Labels | undefined;
    let ending = '';
    collect(reading, (value, labels, suffix = '', le) => {
      if (labels && labels !== previous) ending = `${formatLabels(labels)}} `;
      previous = labels;
      text += heading;
      heading = '';
      if (le !== undefined) {
        if (!bucketStarts.has(le))
          bucketStarts.set(le, [metric, suffix, '{le="', le, '",'].join(''));
        text += `${bucketStarts.get(le)}${ending}${value}\n`;
      } else {
        text += labels ? `${metric}${suffix}{${ending}${value}\n` : `${metric} ${value}\n`;
      }
      if (text.length < CHUNK_LENGTH) return;
      chunks.push(Buffer.from(text));
      text = '';
    });
  }
  return Buffer.concat([...chunks, Buffer.from(text)]);
}

export function textExposition(source: Source, prefix: string): Exposition {
  return {
    contentType: 'text/plain; version=0.0.4; charset=utf-8',
    metrics: async () => render(await read(source), prefix),
  };
}
