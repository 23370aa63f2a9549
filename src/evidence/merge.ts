import { isDeepStrictEqual } from "node:util";
import type { Evidence } from "../domain/evidence.js";
import { combineCopies, withOrigin } from "./duplicates/combine.js";
import { groupDuplicates } from "./duplicates/group.js";

/** One piece of evidence for each work that searches found, in the order first seen and with ids that are unique. */
export function mergeDuplicates(records: readonly Evidence[]): Evidence[] {
  const ids = new Set<string>();
  const merged = groupDuplicates(records).groups.map((group) => {
    const copies = group.flatMap((position) => records[position] ?? []);
    const record = mergeResults(copies);
    let { id } = record;
    for (let copy = 2; ids.has(id); copy++) id = `${record.id}~${copy}`;
    ids.add(id);
    const named = { ...record, id };
    // What has been read of a record is remembered by its identity, so one that is unchanged keeps it.
    return copies.find((copy) => isDeepStrictEqual(copy, named)) ?? named;
  });
  // A record that gained fields may now match another.
  return merged.length < records.length ? mergeDuplicates(merged) : merged;
}

function mergeResults(copies: readonly Evidence[]): Evidence {
  const { origins = [], ...merged } = copies
    .map((copy) => withOrigin(copy, copy.citation.source))
    .reduce((first, second) => combineCopies(first, second));
  // A search result's passages are part of its content, so the two come from one copy.
  const read = copies.find(({ passages }) => passages?.length);
  return {
    ...merged,
    ...(read && { content: read.content, passages: read.passages }),
    ...((origins.length > 1 || copies.some((copy) => copy.origins)) && { origins }),
  };
}
