import { decompile } from './decompile.ts';
import type { Layer, Path } from './internals.ts';
import { probe } from './probe.ts';

/** Stands for a mount whose pattern cannot be known. */
export const HIDDEN_MOUNT = '/(mount)';

/** One string for whatever Express takes as a path. */
export function formatPath(path: Path): string {
  return Array.isArray(path) ? oneOf(path.map(formatPath)) : String(path);
}

export function formatMount(path: Path): string {
  if (Array.isArray(path)) return oneOf(path.map(formatMount));
  return typeof path === 'string' ? path.replace(/\/+$/, '') : String(path);
}

function oneOf(patterns: string[]): string {
  return patterns.length > 1 ? `(${patterns.join('|')})` : patterns.join('');
}

const declared = new WeakMap<Layer, string>();

/** The pattern of a mount that took the text `taken`, with nothing of the client's in it. */
export function mountPattern(layer: Layer, taken: string): string {
  let pattern = declared.get(layer);
  if (pattern !== undefined) return pattern;
  if (layer.rawPath !== undefined) pattern = formatMount(layer.rawPath);
  else if (layer.regexp) pattern = formatMount(decompile(layer.regexp, layer.keys ?? []));
  else return layer.slash ? '' : (probe(layer.matchers ?? [], taken) ?? HIDDEN_MOUNT);
  declared.set(layer, pattern);
  return pattern;
}
