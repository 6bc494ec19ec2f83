import { runPaced } from '@tallyring/core/internal';
import type { Gatherer } from '@tallyring/core/internal/export';
import { CONTENT_TYPES, chooseFormat } from './negotiate.ts';
import type { Naming } from './options.ts';
import { renderProtobuf } from './protobuf.ts';
import type { Exposition } from './respond.ts';
import { renderText } from './text.ts';

/** Renders in the format that the scraper asks for, letting requests in between the pieces. */
export function negotiatedExposition({ families, read }: Gatherer, naming: Naming): Exposition {
  let expectedBytes = 0;
  return async (accept) => {
    const format = chooseFormat(accept);
    const reading = await read();
    if (!reading.source) throw reading.sourceError;
    const body = await runPaced<Uint8Array>(
      format === 'protobuf'
        ? renderProtobuf(families, reading, naming)
        : renderText(families, reading, naming, {
            openMetrics: format === 'openMetrics',
            expectedBytes,
          }),
    );
    if (format !== 'protobuf') expectedBytes = body.length;
    return { contentType: CONTENT_TYPES[format], body };
  };
}
