// Removes the records that the archive has made needless, and those that a death or a rollback left.
import { runPaced, type Work } from '@tallyring/core/internal';
import { eachPaced } from '@tallyring/core/internal/query';
import { fromRuns, namesOf, ownerOf, type Run } from '../format/blocks.ts';
import type { Archive } from '../replica/archive.ts';
import type { Member } from '../replica/member.ts';
import type { Replica } from '../replica/replica.ts';
import { NAMES_PER_CALL } from '../store/client.ts';

function* namesIn(archive: Archive, members: Iterable<Member> = []): Work<Set<string>> {
  const names = new Set(archive.head.base);
  function add(id: string, base: readonly string[], runs?: readonly Run[]): undefined {
    const windows = fromRuns(runs).flatMap((block) => namesOf(id, block));
    for (const name of [...base, ...windows]) names.add(name);
  }
  for (const [id, { base, ended }] of archive.tombstones) yield add(id, base, ended?.blocks);
  for (const { name, head } of members) yield add(name, head.base, head.blocks);
  return names;
}

/**
 * `blocks` were listed before the replica was last read, and `earlier` is the archive of that time. A block
 * that is just being written is unlisted too, so others go only if they are `suspects` from the pass before.
 * Gives the next pass's.
 */
export async function collectGarbage(
  replica: Replica,
  blocks: readonly string[],
  earlier: Archive,
  suspects: ReadonlySet<string>,
): Promise<ReadonlySet<string>> {
  const { archive, members, storedStates, records } = replica;
  // A state that cannot be read may list any block.
  if (!replica.isInStep() || replica.unread()) return suspects;
  const listed = await runPaced(namesIn(archive, members.values()));
  const replaced = await runPaced(namesIn(earlier));
  const [garbage, unlisted] = [[] as string[], new Set<string>()];
  await eachPaced(blocks, (name) => {
    if (listed.has(name)) return;
    const owner = ownerOf(name);
    const isArchived =
      replaced.has(name) || archive.tombstones.get(owner)?.ended || storedStates.has(owner);
    if (suspects.has(name) || (isArchived && !members.has(owner))) garbage.push(name);
    else unlisted.add(name);
  });
  const ended = [...storedStates.values()].filter(({ name }) => !members.has(name));
  while (ended.length + garbage.length > 0) {
    const states = ended.splice(0, NAMES_PER_CALL).map(({ name, seq }) => ({ name, seq }));
    const removes = garbage.splice(0, NAMES_PER_CALL);
    // After a rollback the archive's blocks are missing, and the rest is needed again.
    await records.store.write({ requires: archive.head.base, states, removes });
  }
  return unlisted;
}
