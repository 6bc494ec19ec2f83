// Prometheus' text format, written directly: going through a registry builds an object for every
// line, and that is most of the time for which a scrape holds the event loop.
import type { Source } from '@tallyring/core';
import { FAMILIES, type Labels, read } from './families.ts';
import type { Exposition } from './respond.ts';

const ESCAPES: Record<string, string> = { '\\': '\\\\', '"': '\\"', '\n': '\\n' };

function formatLabels(labels: Labels): string {
  let text = '';
  for (const [name, value] of Object.entries(labels)) {
    text += `${text && ','}${name}="${value.replace(/[\\"\n]/g, (found) => ESCAPES[found] ?? '')}"`;
  }
  return text;
}

export function textExposition(source: Source, prefix: string): Exposition {
  return {
    contentType: 'text/plain; version=0.0.4; charset=utf-8',
    async metrics() {
      const reading = await read(source);
      let text = '';
      for (const { name, type, help, collect } of FAMILIES) {
        const metric = prefix + name;
        let lines = '';
        let previous: Labels | undefined;
        let formatted = '';
        collect(reading, (value, labels, suffix = '', le) => {
          if (labels && labels !== previous) formatted = formatLabels(labels);
          previous = labels;
          if (le !== undefined) lines += `${metric}${suffix}{le="${le}",${formatted}} ${value}\n`;
          else if (labels) lines += `${metric}${suffix}{${formatted}} ${value}\n`;
          else lines += `${metric} ${value}\n`;
        });
        if (lines) text += `# HELP ${metric} ${help}\n# TYPE ${metric} ${type}\n${lines}`;
      }
      return text;
    },
  };
}
