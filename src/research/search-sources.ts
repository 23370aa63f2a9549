import { z } from "zod";
import { SearchError } from "../domain/errors.js";
import { type Evidence, EvidenceSchema } from "../domain/evidence.js";
import type { SearchDetails, SearchOptions, SearchRecord, SearchTool } from "../domain/search.js";
import { sourceInProse, sourceName } from "../domain/source-names.js";
import { mergeDuplicates } from "../evidence/merge.js";
import { type Journal, openJournal } from "../runs/journal.js";
import { type Unfound, UnfoundSchema, unfoundAmong } from "../sources/unfound.js";
import type { Budget } from "./budget.js";

export type Search = Pick<SearchOptions, "since" | "sort"> & {
  tool: SearchTool;
  query: string;
  maxResults: number;
  purpose?: SearchRecord["purpose"];
  /** The question's own terms, in a query that code wrote. A source that lacks only other words is not warned of. */
  subject?: readonly string[];
  /** Fetch these papers in place of running the query. */
  pmids?: readonly string[];
};

export type SearchResults = { evidence: Evidence[]; searches: SearchRecord[]; warnings: string[] };

const ReplySchema = z.object({
  evidence: z.array(EvidenceSchema),
  query: z.string(),
  total: z.number().nullable().catch(null),
  warnings: z.array(z.string()),
  unfound: z.array(UnfoundSchema).default([]),
});

/** The signal is the run's own, and so also tells a source which searches belong together. */
type Limits = Pick<Budget, "within"> & { signal?: AbortSignal };

/** One journalled search. A source's failure is in the result, never thrown. */
export async function runSearch(search: Search, journal: Journal, limits: Limits): Promise<SearchResults> {
  const { tool, query, maxResults, since, sort, pmids, purpose } = search;
  const reply = await journal.record({
    kind: "search",
    request: [tool.name, query, maxResults, since, sort],
    schema: ReplySchema,
    perform: async (usage, hideSecrets) => {
      let details: Partial<SearchDetails & { unfound: Unfound[] }> = {};
      const options: SearchOptions = {
        since,
        sort,
        signal: limits.signal,
        scope: limits.signal,
        onSearch: (reported) => {
          details = reported;
        },
        onRequest: () => {
          usage.requests += 1;
        },
      };
      const found: unknown = await limits.within(
        () => (pmids && tool.fetchByPmid?.(pmids, options)) || tool.search(query, maxResults, options),
      );
      const { evidence, warnings } = validRecords(found);
      return ReplySchema.parse({
        evidence: evidence.map((record) => withAddress(record, hideSecrets)),
        query: hideSecrets(details.query ?? query),
        total: details.total,
        warnings: [...(details.warnings ?? []), ...warnings].map(hideSecrets),
        unfound: details.unfound?.map(({ phrases, warning }) => ({
          phrases: phrases.map(hideSecrets),
          warning: hideSecrets(warning),
        })),
      });
    },
  });
  const record = { source: tool.name, query, at: reply.at, total: null, returned: 0, purpose };
  if (reply.error) {
    const error = reply.error.message;
    return {
      evidence: [],
      searches: [{ ...record, error }],
      warnings: [`A search of ${sourceInProse(tool.name)} failed. ${error}`],
    };
  }
  const { evidence, warnings, unfound, ...ran } = reply.value;
  return {
    evidence: evidence.map((found) => ({ ...found, foundIn: [tool.name] })),
    searches: [{ ...record, ...ran, returned: evidence.length }],
    warnings: warningsToShow(search, warnings, unfound),
  };
}

/** Every record that the run's searches have returned, with all its copies. */
export function recordsFetched(journal: Journal): Evidence[] {
  return journal.values("search").flatMap((reply) => ReplySchema.parse(reply).evidence);
}

/** The journal keeps every warning. The user can do nothing about a synonym or a filter word that code added. */
function warningsToShow({ tool, subject }: Search, warnings: string[], unfound: Unfound[]): string[] {
  const named = (warning: string): string => `${sourceName(tool.name)}: ${warning}`;
  if (!subject) return warnings.map(named);
  const others = warnings.filter((warning) => !unfound.some((lost) => lost.warning === warning));
  const misspelt = unfoundAmong(unfound, subject).map(
    (phrase) =>
      `${sourceName(tool.name)} could not find "${phrase}", which is part of the question. Check its spelling.`,
  );
  return [...misspelt, ...others.map(named)];
}

function withAddress(record: Evidence, rewrite: (url: string) => string): Evidence {
  const { url } = record.citation;
  return url ? { ...record, citation: { ...record.citation, url: rewrite(url) } } : record;
}

/** A user's tool may return anything. Some bad records are a warning; nothing but bad records is a failure. */
function validRecords(found: unknown): { evidence: Evidence[]; warnings: string[] } {
  if (!Array.isArray(found)) throw new SearchError("The tool did not return a list of evidence.");
  const parsed = found.map((record) => EvidenceSchema.safeParse(record));
  const evidence = parsed.flatMap(({ data }) => data ?? []);
  const issue = parsed.find(({ error }) => error)?.error?.issues[0];
  if (!issue) return { evidence, warnings: [] };
  const problem = `${found.length - evidence.length} of its records are not valid evidence (${issue.path.join(".")}: ${issue.message}).`;
  if (evidence.length === 0) throw new SearchError(problem);
  return { evidence, warnings: [problem] };
}

export function combineResults(results: readonly SearchResults[]): SearchResults {
  return {
    evidence: mergeDuplicates(results.flatMap(({ evidence }) => evidence)),
    searches: results.flatMap(({ searches }) => searches),
    warnings: [...new Set(results.flatMap(({ warnings }) => warnings))],
  };
}

/** Sends one query, as it is, to every tool at once. Nothing is stored. */
export async function searchSources(
  query: string,
  tools: readonly SearchTool[],
  { maxResults = 10, signal, secrets }: { maxResults?: number; signal?: AbortSignal; secrets?: readonly string[] },
): Promise<SearchResults> {
  const journal = openJournal({ save: async () => {}, signal, secrets });
  const limits: Limits = { signal, within: (work) => work() };
  return combineResults(
    await Promise.all(tools.map((tool) => runSearch({ tool, query, maxResults }, journal, limits))),
  );
}
