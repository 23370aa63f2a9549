import type { Evidence } from "../domain/evidence.js";
import type { Fetched } from "../domain/fetched.js";
import { isExcluded } from "../domain/request.js";
import type { Run } from "../domain/run.js";
import { groupDuplicates } from "../evidence/duplicates/group.js";
import type { Journal } from "../runs/journal.js";
import { isWanted } from "./search-round.js";
import { recordsFetched } from "./search-sources.js";

/** What became of everything that the run's searches returned, in any mode. */
export function accountForRecords({ evidence, request }: Run, journal: Journal): Fetched {
  const fetched = recordsFetched(journal);
  const kept = new Set(evidence.map(({ id }) => id));
  const works = groupDuplicates([...evidence, ...fetched])
    .groups.map((group) => ({
      isKept: group.some((position) => position < evidence.length),
      copies: group.flatMap((position) => fetched[position - evidence.length] ?? []),
    }))
    .filter(({ copies }) => copies.length > 0);

  const setAside = works.flatMap(({ isKept, copies }): Fetched["setAside"] => {
    if (isKept || copies.some(({ id }) => kept.has(id))) return [];
    const first = copies[0] as Evidence;
    const { id, citation, retracted } = first;
    const foundIn = [...new Set(copies.map((copy) => copy.citation.source))];
    const wasExcluded = copies.some((copy) => isExcluded(copy, request));
    const reason = wasExcluded ? "excluded" : isWanted(first, request) ? "not-read" : "too-old";
    return [{ record: { id, content: "", citation, retracted, foundIn }, reason }];
  });
  return { records: fetched.length, duplicates: fetched.length - works.length, setAside };
}
