import type { Understanding } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import { isExcluded } from "../domain/request.js";
import { sourceInProse } from "../domain/source-names.js";
import { rankEvidence } from "../judges/builtin/rank.js";
import { countOf } from "../text/phrases.js";
import type { RunContext } from "./context.js";
import { climb, fetchIncluded, isWanted, type Ladder } from "./search-round.js";
import { combineResults, type SearchResults } from "./search-sources.js";

type Round = { round: number; ladders: readonly Ladder[]; withIncluded: boolean };

/**
 * Runs a round's searches side by side, and tells of it. `takeIn` gets what they found in the planned order, also when
 * the run is being stopped, and says how many records are new and how many there are now.
 */
export async function gatherRound(
  { round, ladders, withIncluded }: Round,
  context: RunContext,
  takeIn: (found: SearchResults[]) => Promise<{ added: number; evidenceCount: number }>,
): Promise<void> {
  const sources = [...new Set(ladders.flat().map(({ tool }) => tool.name))];
  context.emit({ type: "searching", round, sources }, `Searching ${sources.map(sourceInProse).join(", ")}`);
  const outcomes = await Promise.allSettled([
    ...(withIncluded ? [fetchIncluded(context)] : []),
    ...ladders.map((ladder) => climb(ladder, context)),
  ]);
  const found = outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : []));
  const { added, evidenceCount } = await takeIn(found);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;

  const searches = found.flatMap((result) => result.searches);
  const failed = searches.filter(({ error }) => error).length;
  const tally = `Found ${countOf(added, "new record")} in ${countOf(searches.length, "search", "searches")}`;
  context.emit(
    { type: "search_complete", round, searches, evidenceCount },
    failed > 0 ? `${tally} (${failed} failed)` : tally,
  );
}

/**
 * Merges new results into the known ones, best first and less what the user left out. Those papers are carried along
 * in `excluded`, since a later copy may lack the id that the user gave.
 */
export async function mergeAndRank(
  { known, excluded }: { known: SearchResults; excluded: Evidence[] },
  found: readonly SearchResults[],
  understanding: Understanding,
  { request, orderByRelevance }: RunContext,
): Promise<{ merged: SearchResults; excluded: Evidence[] }> {
  const all = combineResults([known, { evidence: excluded, searches: [], warnings: [] }, ...found]);
  const wanted = all.evidence.filter((record) => isWanted(record, request));
  return {
    merged: { ...all, evidence: rankEvidence(request, understanding, wanted, await orderByRelevance(wanted)) },
    excluded: all.evidence.filter((record) => isExcluded(record, request)),
  };
}
