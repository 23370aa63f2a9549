import type { SearchConcepts } from "../../domain/concepts.js";
import type { Lead } from "../../domain/repurposing.js";
import type { SearchTool } from "../../domain/search.js";
import type { TrialCheck } from "../../domain/trial-check.js";
import { queryFor } from "../../planning/plan-searches.js";
import { questionAbout } from "../../repurposing/candidates.js";
import { namesOf } from "../../repurposing/names.js";
import { checkTrials } from "../check-trials.js";
import type { RunContext } from "../context.js";
import { fetchIncluded } from "../search-round.js";
import { combineResults, runSearch, type SearchResults } from "../search-sources.js";

const DRUGS_PER_QUERY = 8;
const DRUGS_PER_REGISTRY_QUERY = 12;
const HITS_PER_BATCH = 100;
const HITS_PER_DRUG = 15;
const TREATMENT = ["treatment", "therapy", "drug"];
const REPURPOSING = ["repurposing", "repurposed", "repositioning"];

const batchesOf = <Item>(items: readonly Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));

/** Web pages are no studies, and the registry has a look-up of its own. */
const paperTools = ({ tools }: RunContext): SearchTool[] =>
  tools.filter(({ name }) => name !== "clinicaltrials" && name !== "web");

function search(
  tool: SearchTool,
  asked: Partial<SearchConcepts>,
  maxResults: number,
  context: RunContext,
): Promise<SearchResults> {
  const concepts = { intervention: [], condition: [], outcome: [], comparator: [], ...asked };
  const purpose = concepts.design === "rct" ? "trials" : concepts.design ? "reviews" : "topic";
  const query = queryFor(tool, { concepts, purpose, maxResults });
  const subject = concepts.condition.slice(0, 1);
  return runSearch(
    { tool, query, maxResults, purpose, subject, since: context.request.since },
    context.journal,
    context.budget,
  );
}

/** Papers and trials in which drugs for the disease may be named, and those that the user asked for. */
export async function surveyDisease(condition: string[], context: RunContext): Promise<SearchResults> {
  const { tools, request, journal, budget } = context;
  const plans: Partial<SearchConcepts>[] = [{ outcome: REPURPOSING }, { design: "rct" }, { outcome: TREATMENT }];
  const { query, since } = request;
  const searches = tools.flatMap((tool) => {
    // The library costs nothing to read, and its papers need not speak of treatment.
    if (tool.name === "clinicaltrials" || tool.name === "library")
      return search(tool, { condition }, 2 * HITS_PER_BATCH, context);
    if (tool.name === "web") return [];
    const own =
      query && tool.name === "pubmed"
        ? [runSearch({ tool, query, since, maxResults: HITS_PER_BATCH, purpose: "user" }, journal, budget)]
        : [];
    return [...own, ...plans.map((plan) => search(tool, { ...plan, condition }, HITS_PER_BATCH / 2, context))];
  });
  return combineResults(await Promise.all([...searches, fetchIncluded(context)]));
}

/** Papers that may say whether more or less of a target brings on the disease. */
export async function searchGenetics(
  symbols: string[],
  condition: string[],
  context: RunContext,
): Promise<SearchResults> {
  const concepts = { intervention: symbols, condition, outcome: ["loss-of-function", "gain-of-function"] };
  const tools = symbols.length > 0 ? paperTools(context).filter((tool) => tool.toQuery) : [];
  return combineResults(await Promise.all(tools.map((tool) => search(tool, concepts, HITS_PER_BATCH / 2, context))));
}

/**
 * Drugs are searched for several at a time. Where that leaves hits unread, the first source that works is asked for
 * each drug's randomised trials, since one famous drug can crowd out the rest.
 */
export async function searchDrugs(
  leads: readonly Lead[],
  condition: string[],
  context: RunContext,
): Promise<SearchResults & { searched: string[] }> {
  const searched = new Set<string>();
  const ask = async (tool: SearchTool, batch: Lead[], most: number, design?: "rct"): Promise<SearchResults> => {
    const found = await search(tool, { intervention: batch.flatMap(namesOf), condition, design }, most, context);
    if (!found.searches[0]?.error) for (const { name } of batch) searched.add(name);
    return found;
  };
  const first = await Promise.all(
    paperTools(context).flatMap((tool) =>
      batchesOf(leads, tool.toQuery ? DRUGS_PER_QUERY : 1).map(async (batch) => ({
        tool,
        batch,
        found: await ask(tool, batch, tool.toQuery ? HITS_PER_BATCH : HITS_PER_DRUG),
      })),
    ),
  );
  const second = await Promise.all(
    leads.flatMap((lead) => {
      const leading = first.find(({ batch, found }) => batch.includes(lead) && !found.searches[0]?.error);
      const isCutShort = leading?.found.searches.some(({ total, returned }) => (total ?? 0) > returned);
      return leading && isCutShort ? ask(leading.tool, [lead], HITS_PER_DRUG, "rct") : [];
    }),
  );
  const results = combineResults([...first.map(({ found }) => found), ...second]);
  return { ...results, searched: leads.map(({ name }) => name).filter((name) => searched.has(name)) };
}

/** The look-up of registered trials and their results, for several drugs at a time. */
export async function checkDrugTrials(
  leads: readonly Lead[],
  condition: string[],
  context: RunContext,
): ReturnType<typeof checkTrials> {
  const outcomes = await Promise.all(
    batchesOf(leads, DRUGS_PER_REGISTRY_QUERY).map((batch) =>
      checkTrials(questionAbout(batch.flatMap(namesOf), condition), context),
    ),
  );
  const checks = outcomes.flatMap(({ check }) => check ?? []);
  const [first] = checks;
  const check: TrialCheck | undefined = first && {
    at: first.at,
    listing: checks.every(({ listing }) => listing === first.listing) ? first.listing : "partial",
    trials: [...new Map(checks.flatMap(({ trials }) => trials).map((trial) => [trial.nctId, trial])).values()],
    searches: checks.flatMap(({ searches }) => searches),
  };
  return {
    check,
    evidence: outcomes.flatMap(({ evidence }) => evidence),
    warnings: outcomes.flatMap(({ warnings }) => warnings),
  };
}
