import type { Evidence } from "../domain/evidence.js";
import { gatherRound, mergeAndRank } from "../research/gather-round.js";
import { followMerges } from "../research/read-full-texts.js";
import type { Ladder } from "../research/search-round.js";
import { combineResults, type SearchResults } from "../research/search-sources.js";
import { currentTeam } from "./state.js";

/** Adds to the run's evidence, less what the user left out, and saves it. Returns the new records, best first. */
export async function takeIn(found: SearchResults): Promise<Evidence[]> {
  const team = currentTeam();
  const known = new Set(team.findings.evidence.map(({ id }) => id));
  const held = { known: team.findings, excluded: team.excluded };
  const { merged, excluded } = await mergeAndRank(held, [found], team.understanding, team.context);
  const { evidence } = merged;
  team.excluded = excluded;
  // A search that the journal answered was not run a second time.
  const searches = [...new Map(merged.searches.map((search) => [JSON.stringify(search), search])).values()];
  const fullTexts = followMerges(team.findings.fullTexts, team.findings.evidence, evidence);
  team.findings = { ...team.findings, ...merged, searches, fullTexts };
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
  let outcome: SearchResults & { fresh: Evidence[] } = { evidence: [], searches: [], warnings: [], fresh: [] };
  await gatherRound({ round, ladders, withIncluded }, context, async (results) => {
    const found = combineResults(results);
    outcome = { ...found, fresh: await takeIn(found) };
    return { added: outcome.fresh.length, evidenceCount: team.findings.evidence.length };
  });
  return outcome;
}
