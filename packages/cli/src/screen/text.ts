// Routes, keys and host names come from outside. All text reaches the terminal through this file.
import { styleText } from 'node:util';
import { printable } from '@tallyring/core/internal/format';
import stringWidth from 'string-width';

const graphemes = new Intl.Segmenter();

/** JSON leaves DEL, the C1 controls and the bidirectional marks as they are. */
export const printableJson = (value: unknown): string => printable(JSON.stringify(value));

export type Style = 'bold' | 'dim' | 'red' | 'yellow';

/** Text in one style. */
export type Span = string | { text: string; style: Style | undefined };
export type Line = Span[];

export const styled = (style: Style | undefined, text: string): Span => ({ text, style });

/** `String`, because a server's answer may hold anything. */
export const textOf = (span: Span): string =>
  printable(String(typeof span === 'object' && span !== null ? span.text : span));

export const styleOf = (span: Span): Style | undefined =>
  typeof span === 'object' ? span?.style : undefined;

export const widthOf = (span: Span): number => stringWidth(textOf(span));

/** As many of the pieces as fit, from the first on. */
function take(pieces: string[], width: number): string[] {
  let used = 0;
  const end = pieces.findIndex((piece) => {
    used += stringWidth(piece);
    return used > width;
  });
  return end < 0 ? pieces : pieces.slice(0, end);
}

/** Cuts from the middle, because routes and keys differ at either end. */
export function shorten(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  if (width < 1) return '';
  const pieces = Array.from(graphemes.segment(text), ({ segment }) => segment);
  const head = take(pieces, Math.floor(width / 2)).join('');
  const tail = take(pieces.reverse(), width - 1 - stringWidth(head));
  return `${head}…${tail.reverse().join('')}`;
}

/** Puts the parts on as few lines as hold them, and never breaks a part. */
export function wrap(parts: Span[], gap: string, columns: number): Line[] {
  const lines: Line[] = [];
  let room = 0;
  for (const part of parts) {
    const line = lines.at(-1);
    room -= gap.length + widthOf(part);
    if (line && room >= 0) {
      line.push(gap, part);
    } else {
      lines.push([part]);
      room = columns - widthOf(part);
    }
  }
  return lines;
}

/** The line as the terminal gets it: safe, and no wider than `columns`. */
export function paint(line: Line, columns: number, colour: boolean): string {
  let room = columns;
  const painted = line.map((span) => {
    const text = shorten(textOf(span), room);
    const style = styleOf(span);
    room -= stringWidth(text);
    return colour && style ? styleText(style, text, { validateStream: false }) : text;
  });
  return painted.join('').trimEnd();
}
