import { z } from "zod";
import type { SearchConcepts } from "./concepts.js";
import type { Evidence } from "./evidence.js";

/** What a list of results cannot hold. */
export type SearchDetails = {
  /** The query as it was finally run, which differs from the one given if it had to be repaired. */
  query: string;
  /** All hits, or null if the source does not say. */
  total: number | null;
  warnings?: string[];
};

export type SearchOptions = {
  signal?: AbortSignal;
  /** First year of publication. */
  since?: number;
  /** Default: relevance. */
  sort?: "relevance" | "newest";
  onSearch?: (details: SearchDetails) => void;
  /** Called for each request sent, retries included. */
  onRequest?: () => void;
  /** @internal The same object for all the searches of one run, which may then share what they fetch. */
  scope?: object;
};

/** Any one number, acronym or author will do, in a paper that is also `about` the concepts, if they are given. */
export type TrialClues = { nctIds?: string[]; acronyms?: string[]; surnames?: string[]; about?: SearchConcepts };

export interface SearchTool {
  readonly name: string;
  /** Empty means that nothing matched. Failure is a `SearchError` or a `RateLimitError`. */
  search(query: string, maxResults?: number, options?: SearchOptions): Promise<Evidence[]>;
  /** Writes a query in the source's own syntax. Without it the tool is sent plain keywords. */
  toQuery?(concepts: SearchConcepts): string;
  /** Fetches papers by PMID; those that the source lacks are left out. */
  fetchByPmid?(pmids: readonly string[], options?: SearchOptions): Promise<Evidence[]>;
  /** Writes a query for the papers of registered trials. Only a tool that has it is used to look for them. */
  toTrialQuery?(clues: TrialClues): string;
  /** A registry's records of these trials, with the results posted for them. */
  fetchWithResults?(nctIds: readonly string[], options?: SearchOptions): Promise<Evidence[]>;
}

export const SearchRecordSchema = z.object({
  source: z.string(),
  query: z.string(),
  at: z.string(),
  total: z.number().nullable(),
  returned: z.number(),
  error: z.string().optional(),
  purpose: z.enum(["topic", "reviews", "trials", "follow-up", "user", "included", "references", "citing"]).optional(),
});
export type SearchRecord = z.infer<typeof SearchRecordSchema>;
