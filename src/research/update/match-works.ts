import { abstractOf, type Evidence } from "../../domain/evidence.js";
import { combineCopies } from "../../evidence/duplicates/combine.js";
import { groupDuplicates } from "../../evidence/duplicates/group.js";

const ownId = ({ id }: Evidence): string => id.replace(/~\d+$/, "");

/** A user's tool may give too little to tell a work by, or may number its results afresh with each search. */
const isSameRecord = (one: Evidence, other: Evidence): boolean =>
  ownId(one) === ownId(other) &&
  (one.citation.title === other.citation.title || (one.content !== "" && one.content === other.content));

/** Today's copy of each earlier record that has one. Its id may differ, if another source answered. */
export function matchWorks(earlier: readonly Evidence[], today: readonly Evidence[]): Map<Evidence, Evidence> {
  const matches = new Map<Evidence, Evidence>();
  for (const group of groupDuplicates([...today, ...earlier]).groups) {
    const copies = group.flatMap((position) => today[position] ?? []);
    for (const old of group.flatMap((position) => earlier[position - today.length] ?? [])) {
      const copy = copies.find(({ id }) => id === old.id) ?? copies[0];
      if (copy) matches.set(old, copy);
    }
  }
  const taken = new Set(matches.values());
  for (const old of earlier.filter((record) => !matches.has(record))) {
    const copy = today.find((record) => !taken.has(record) && isSameRecord(old, record));
    if (!copy) continue;
    matches.set(old, copy);
    taken.add(copy);
  }
  return matches;
}

/**
 * Today's copy leads, unless it only stands in for a source that is `down`. Notices and retractions add up, and what
 * was read beyond the abstract stays if it was not read again.
 */
export function renew(old: Evidence, fresh: Evidence, down: readonly string[] = []): Evidence {
  const [source = ""] = old.foundIn ?? [];
  const standsIn = !fresh.registration && down.includes(source) && !fresh.foundIn?.includes(source);
  const [leading, other] = standsIn ? [old, fresh] : [fresh, old];
  const results = fresh.registration?.hasResults && !fresh.registration.results && old.registration?.results;
  const wasReadFurther = old.passages?.length && !fresh.passages?.length && abstractOf(old).includes(fresh.content);
  const { content, passages } = results || wasReadFurther || !leading.content ? other : leading;
  return {
    ...combineCopies(leading, other),
    id: fresh.id,
    origins: leading.origins,
    ...(results && fresh.registration && { registration: { ...fresh.registration, results } }),
    ...(standsIn && old.content ? { content: old.content, passages: old.passages } : { content, passages }),
  };
}

/** The id, or one like it if another work has taken it. */
export function freeId(id: string, taken: ReadonlySet<string>): string {
  let free = id;
  for (let copy = 2; taken.has(free); copy++) free = `${id}~${copy}`;
  return free;
}
