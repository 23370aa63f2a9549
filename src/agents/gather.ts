import type { Evidence } from "../domain/evidence.js";
import { isExcluded } from "../domain/request.js";
import { sourceInProse } from "../domain/source-names.js";
import { rankEvidence } from "../judges/builtin/rank.js";
import { followMerges } from "../research/read-full-texts.js";
import { climb, fetchIncluded, isWanted, type Ladder } from "../research/search-round.js";
import { combineResults, type SearchResults } from "../research/search-sources.js";
import { countOf } from "../text/phrases.js";
import { currentTeam } from "./state.js";

/** Adds to the run's evidence, less what the user left out, and saves it. Returns the new records, best first. */
export async function takeIn(found: SearchResults): Promise<Evidence[]> {
  const team = currentTeam();
  const { request, orderByRelevance } = team.context;
  const known = new Set(team.findings.evidence.map(({ id }) => id));
  const all = combineResults([team.findings, { evidence: team.excluded, searches: [], warnings: [] }, found]);
  team.excluded = all.evidence.filter((evidence) => isExcluded(evidence, request));
  const wanted = all.evidence.filter((record) => isWanted(record, request));
  const evidence = rankEvidence(request, team.understanding, wanted, await orderByRelevance(wanted));
  // A search that the journal answered was not run a second time.
  const searches = [...new Map(all.searches.map((search) => [JSON.stringify(search), search])).values()];
  const fullTexts = followMerges(team.findings.fullTexts, team.findings.evidence, evidence);
  team.findings = { ...team.findings, ...all, evidence, searches, fullTexts };
  await team.save();
  return evidence.filter(({ id }) => !known.has(id));
}

/** Runs the searches side by side and takes in what they find. */
export async function search(
  ladders: readonly Ladder[],
  { withIncluded = false, isRetry = false } = {},
): Promise<SearchResults & { fresh: Evidence[] }> {
  const team = currentTeam();
  const { round, roundContext } = team;
  const context = isRetry ? { ...roundContext, journal: roundContext.journal.branch("retry") } : roundContext;
  const sources = [...new Set(ladders.flat().map(({ tool }) => tool.name))];
  context.emit({ type: "searching", round, sources }, `Searching ${sources.map(sourceInProse).join(", ")}`);
  const outcomes = await Promise.allSettled([
    ...(withIncluded ? [fetchIncluded(context)] : []),
    ...ladders.map((ladder) => climb(ladder, context)),
  ]);
  const found = combineResults(outcomes.flatMap((outcome) => (outcome.status === "fulfilled" ? [outcome.value] : [])));
  const fresh = await takeIn(found);
  for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  context.emit(
    { type: "search_complete", round, searches: found.searches, evidenceCount: team.findings.evidence.length },
    `Found ${countOf(fresh.length, "new record")} in ${countOf(found.searches.length, "search", "searches")}`,
  );
  return { ...found, fresh };
}
