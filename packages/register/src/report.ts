import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { HOUR, MINUTE } from '@tallyring/core/internal';

const reportedAt = new Map<string, number>();

/** Leaves a mark in the cluster's folder, unless another worker has just done so. */
function isFirstOfCluster(file: string): boolean {
  try {
    const markedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
    if (markedAt !== undefined && Date.now() - markedAt < MINUTE) return false;
    writeFileSync(file, String(process.pid), { flag: markedAt === undefined ? 'wx' : 'w' });
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EEXIST';
  }
}

/** Prints one line for a topic, at most once an hour, and once for all who share `clusterFolder`. */
export function report(topic: string, text: string, clusterFolder?: string): void {
  const now = performance.now();
  if (now - (reportedAt.get(topic) ?? -HOUR) < HOUR) return;
  reportedAt.set(topic, now);
  if (clusterFolder && !isFirstOfCluster(join(clusterFolder, `reported-${topic}`))) return;
  console.error('%s', `tallyring: ${text}`.replace(/\p{Cc}+/gu, ' '));
}
