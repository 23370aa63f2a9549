import type { Evidence } from "../../domain/evidence.js";
import type { SearchRecord } from "../../domain/search.js";
import { isWebPage } from "../../domain/web-page.js";
import { mergeDuplicates } from "../../evidence/merge.js";
import type { Question } from "../../judges/builtin/question.js";
import { DATABASE } from "../../repurposing/candidates.js";
import type { Gathered, RunContext } from "../context.js";
import { freeId, matchWorks, renew } from "./match-works.js";
import type { Previous } from "./previous-version.js";
import { lookInLibrary, refetchPapers } from "./recheck-papers.js";
import { recheckTrials, withEarlierFindings } from "./recheck-trials.js";

/** What became of the earlier version's records. */
export type Succession = {
  /** Each one's record in the new version, by its earlier id. One that left the library has none. */
  successors: Map<string, Evidence>;
  /** New ids of those that no search returned. */
  carried: string[];
  removed: Evidence[];
};

/** Web pages and a database's entries are no studies, and are fetched afresh or not at all. */
export const isWork = (record: Evidence): boolean => !isWebPage(record) && record.citation.source !== DATABASE;

const failedSources = (searches: readonly SearchRecord[]): string[] =>
  searches.flatMap(({ source, error }) => (error ? [source] : []));

/** Today's records, each renewed from its earlier copy, and then the earlier ones that have none today. */
function unite(earlier: readonly Evidence[], today: readonly Evidence[], down: readonly string[]) {
  const matches = matchWorks(earlier, today);
  const renewed = new Map(today.map((record) => [record, record]));
  for (const [old, fresh] of matches) renewed.set(fresh, renew(old, renewed.get(fresh) ?? fresh, down));
  const ids = new Set(today.map(({ id }) => id));
  const successors = new Map<string, Evidence>();
  for (const old of earlier) {
    const record = renewed.get(matches.get(old) ?? old) ?? { ...old, id: freeId(old.id, ids) };
    ids.add(record.id);
    successors.set(old.id, record);
  }
  return { evidence: [...new Set([...renewed.values(), ...successors.values()])], successors };
}

/** While a source is down, a judge that saw only the rest would send the search after other studies. */
export function fillGaps(
  previous: Previous,
  { evidence, searches }: Pick<Gathered, "evidence" | "searches">,
): Evidence[] {
  const down = failedSources(searches);
  const lost = previous.evidence.filter(
    (record) => isWork(record) && record.foundIn?.some((source) => down.includes(source)),
  );
  return unite(lost, evidence, down).evidence;
}

/** Adds all that the earlier version held to what was found today, each record as its source now has it. */
export async function carryOver(
  previous: Previous,
  found: Gathered,
  question: Question,
  run: RunContext,
): Promise<Gathered & Succession> {
  const context = { ...run, journal: run.journal.branch("update") };
  const searches = [...found.searches, ...(found.trialCheck?.searches ?? [])];
  const working = run.tools.filter(({ name }) => searches.some(({ source, error }) => source === name && !error));
  const earlier = previous.evidence.filter(isWork);
  const trials = await recheckTrials(previous, found.trialCheck, question, { ...context, tools: working });
  const replaced = new Set(trials.evidence.filter(({ registration }) => registration).map(({ id }) => id));
  const searched = withoutExcluded(
    mergeDuplicates([...found.evidence.filter(({ id }) => !replaced.has(id)), ...trials.evidence]),
    previous,
  );

  const returned = matchWorks(earlier, searched);
  const unreturned = earlier.filter((record) => !returned.has(record));
  const papers = unreturned.filter(({ registration }) => !registration);
  const library = await lookInLibrary(papers, context);
  // A retracted paper counts for nothing, and stays so that its retraction is never forgotten.
  const removed = papers.filter(({ id, retracted }) => library.removed.includes(id) && !retracted);
  const kept = papers.filter((record) => !removed.includes(record));
  const refetched = mergeDuplicates([...(await refetchPapers(kept, working, context)), ...library.held]);
  const copies = matchWorks(kept, refetched);
  const down = failedSources(searches);
  const current = earlier.flatMap((old) => {
    const copy = copies.get(old);
    if (removed.includes(old)) return [];
    // A copy that no search chose has passages that fit no question.
    const text = old.passages?.length ? { content: old.content, passages: old.passages } : {};
    return copy ? { ...renew(old, copy, down), ...text, id: old.id } : old;
  });

  const { evidence, successors } = unite(current, searched, down);
  const idNow = (id: string): string[] => [successors.get(id)?.id ?? []].flat();
  const fullTexts = Object.entries(previous.fullTexts ?? {}).flatMap(([id, text]) =>
    idNow(id).map((now) => [now, text]),
  );
  return {
    evidence,
    searches: found.searches,
    trialCheck: trials.check && withEarlierFindings(trials.check, previous, successors),
    fullTexts: { ...Object.fromEntries(fullTexts), ...found.fullTexts },
    warnings: [...found.warnings, ...trials.warnings],
    successors,
    carried: [...new Set(unreturned.flatMap(({ id }) => idNow(id)))],
    removed,
  };
}

/** A paper that the user excluded by its id may come back under another. */
function withoutExcluded(records: Evidence[], { fetched, evidence }: Previous): Evidence[] {
  const excluded = fetched?.setAside.flatMap(({ record, reason }) => (reason === "excluded" ? [record] : [])) ?? [];
  if (excluded.length === 0) return records;
  const [back, held] = [excluded, evidence].map((earlier) => new Set(matchWorks(earlier, records).values()));
  return records.filter((record) => !back?.has(record) || held?.has(record));
}
