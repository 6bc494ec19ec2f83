/**
 * - `change`: what a member counted since its previous record.
 * - `whole`: all of its changes up to `seq`, added up.
 * - `totals`: the lifetime part of that, which a reader put back after the store lost it.
 */
export type Kind = 'change' | 'whole' | 'totals';

export interface Entry {
  readonly name: string;
  readonly id: string;
  readonly seq: number;
  readonly kind: Kind;
}

const MEMBER_RECORD = /^(\d{1,10}-[\da-f]{16})\.([1-9]\d{0,14})\.(change|whole|totals)$/;
const ARCHIVE = /^archive\.([1-9]\d{0,14})$/;

export function entryOf(id: string, seq: number, kind: Kind): Entry {
  return { name: `${id}.${seq}.${kind}`, id, seq, kind };
}

export function parseEntry(name: string): Entry | undefined {
  const [, id, seq, kind] = MEMBER_RECORD.exec(name) ?? [];
  return id ? { name, id, seq: Number(seq), kind: kind as Kind } : undefined;
}

export const archiveName = (number: number): string => `archive.${number}`;

export function parseArchive(name: string): number | undefined {
  const [, number] = ARCHIVE.exec(name) ?? [];
  return number ? Number(number) : undefined;
}
