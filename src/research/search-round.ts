import { requiredTerms } from "../domain/concepts.js";
import { type Evidence, yearOf } from "../domain/evidence.js";
import { isExcluded, type ResearchRequest } from "../domain/request.js";
import type { SearchRecord, SearchTool } from "../domain/search.js";
import { broaden, type PlannedSearch, queryFor } from "../planning/plan-searches.js";
import type { RunContext } from "./context.js";
import { combineResults, runSearch, type Search, type SearchResults } from "./search-sources.js";

/** A search, and the ever broader ones to try for as long as nothing is found. */
export type Ladder = Search[];

const sameSearch = (search: Search, record: SearchRecord): boolean =>
  search.tool.name === record.source && search.query === record.query;

/** The planned searches in each tool's syntax. One that a tool would word like an earlier one is left out. */
export function toLadders(
  plans: readonly PlannedSearch[],
  tools: readonly SearchTool[],
  { since, query: ownQuery }: ResearchRequest,
  earlier: readonly Ladder[] = [],
): Ladder[] {
  const taken = new Set(
    earlier.flatMap((ladder) => ladder.slice(0, 1).map(({ tool, query }) => `${tool.name} ${query}`)),
  );
  return tools.flatMap((tool) =>
    plans.flatMap((plan): Ladder[] => {
      const { purpose, maxResults, sort } = plan;
      // The look-up of trials lists the whole registry, which allows only one request a second.
      if (tool.name === "clinicaltrials" && purpose !== "topic") return [];
      if (ownQuery && purpose === "topic" && tool.name === "pubmed") {
        return [[{ tool, query: ownQuery, maxResults: 2 * maxResults, since, purpose: "user" }]];
      }
      const queries = [...new Set(broaden(plan).map((step) => queryFor(tool, step)))].filter(Boolean);
      const key = `${tool.name} ${queries[0]}`;
      if (queries.length === 0 || taken.has(key)) return [];
      taken.add(key);
      return [queries.map((query) => ({ tool, query, maxResults, since, sort, purpose, subject: subjectOf(plan) }))];
    }),
  );
}

/** A concept's first term is the question's own. A follow-up's outcome is only a judge's keywords. */
function subjectOf({ purpose, concepts }: PlannedSearch): string[] {
  const asked = purpose === "follow-up" ? { ...concepts, outcome: [] } : concepts;
  return requiredTerms(asked).flatMap((terms) => terms.slice(0, 1));
}

/** Whether a step of this ladder was among the searches that failed. */
export function hasFailed(ladder: Ladder, searches: readonly SearchRecord[]): boolean {
  return searches.some((record) => record.error && ladder.some((search) => sameSearch(search, record)));
}

export async function climb(ladder: Ladder, { journal, budget }: RunContext): Promise<SearchResults> {
  const results: SearchResults[] = [];
  for (const search of ladder) {
    const result = await runSearch(search, journal, budget);
    results.push(result);
    if (result.evidence.length > 0 || result.searches.some(({ error }) => error)) break;
  }
  return combineResults(results);
}

/** Fetches the papers that the user named, from the first tools that have them. */
export async function fetchIncluded({ request, tools, journal, budget }: RunContext): Promise<SearchResults> {
  const results: SearchResults[] = [];
  let pmids = request.include;
  for (const tool of tools) {
    if (pmids.length === 0 || !tool.fetchByPmid) continue;
    const search: Search = {
      tool,
      pmids,
      query: `PMID ${pmids.join(", ")}`,
      maxResults: pmids.length,
      purpose: "included",
    };
    const result = await runSearch(search, journal, budget);
    results.push(result);
    pmids = pmids.filter((pmid) => !result.evidence.some(({ citation }) => citation.pmid === pmid));
  }
  const warnings = pmids.length > 0 ? [`No source returned PMID ${pmids.join(", ")}, which you asked to include.`] : [];
  return combineResults([...results, { evidence: [], searches: [], warnings }]);
}

/** Applies the user's corrections. A user's own tool may know nothing of the first year. */
export function isWanted(evidence: Evidence, { include, exclude, since }: ResearchRequest): boolean {
  const pmid = evidence.citation.pmid ?? "";
  if (isExcluded(evidence, { exclude })) return false;
  return include.includes(pmid) || !since || Boolean(evidence.registration) || (yearOf(evidence) ?? since) >= since;
}
