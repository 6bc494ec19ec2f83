import { mkdirSync, readdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { makePrivate, outlivesItsProcesses, ownApp } from '@tallyring/limit/internal';

/** Makes the folder that a cluster's processes share. Those of clusters that have ended are removed. */
export function openClusterFolder(): string {
  const root = join(tmpdir(), `tallyring-clusters-${process.geteuid?.()}`);
  const { app, alias = app } = ownApp();
  makePrivate(root);
  mkdirSync(join(root, alias), { recursive: true });
  for (const name of readdirSync(root).filter((each) => !outlivesItsProcesses(each))) {
    // Its siblings are doing the same.
    rm(join(root, name), { recursive: true, force: true }).catch(() => {});
  }
  return join(root, alias);
}
