// The page bundles this, so it needs no Node.
import type { Report } from './report-types.ts';

/** The waiting requests. Those of a hang come first, since others may be healthy long polls. */
export function hungFirst({ pending, changes }: Pick<Report, 'pending' | 'changes'>) {
  const hangs = changes
    .flatMap((change) => [change, ...(change.related ?? [])])
    .filter(({ kind, end }) => kind === 'hung' && end === null);
  return pending
    .map((row) => ({
      ...row,
      isHung: hangs.some(({ method, route }) => method === row.method && route === row.route),
    }))
    .sort((a, b) => Number(b.isHung) - Number(a.isHung));
}
