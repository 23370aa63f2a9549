import { z } from "zod";
import type { CitationRequest, CitationTool } from "../domain/citations.js";
import type { Evidence } from "../domain/evidence.js";
import type { SearchOptions } from "../domain/search.js";
import { type ConnectionOptions, HttpClient, type HttpRequest, QuotaSpentError } from "../io/http.js";
import { tidyQuery } from "./boolean-query.js";
import { Count, maybe, Text } from "./lenient.js";
import { readOpenAlexWork, WORK_FIELDS, WorkId } from "./openalex-record.js";
import { collectPages, type Found, notSearched, report } from "./pages.js";

const NAME = "OpenAlex";
const MAX_PAGE_SIZE = 100;
const NO_BRACKET_SYNTAX = /(?!)/;
const FILTERS = { references: "cited_by", citing: "cites" };

const PageSchema = z.object({
  meta: z.object({ count: Count, next_cursor: maybe(Text) }),
  results: z.array(z.unknown()),
});

export type OpenAlexOptions = ConnectionOptions & {
  /** A free key, which raises the daily budget tenfold. */
  apiKey?: string;
};

/** Metered by the day. Once told that the budget is spent, a tool asks no more, so each run makes its own. */
export class OpenAlexTool implements CitationTool {
  readonly name = "openalex";
  readonly #http: HttpClient;
  #firstRequest: Promise<unknown> | undefined;
  #spent: QuotaSpentError | undefined;

  constructor({ apiKey, ...connection }: OpenAlexOptions = {}) {
    const more = apiKey ? "" : " A free key in OPENALEX_API_KEY gives ten times as much.";
    this.#http = new HttpClient(
      {
        name: NAME,
        baseUrl: "https://api.openalex.org",
        requestsPerSecond: 5,
        headers: apiKey ? { authorization: `Bearer ${apiKey}` } : undefined,
        adviceWhenRefused: apiKey ? "Check OPENALEX_API_KEY and the query." : undefined,
        quota: {
          isSpent: (status, headers, body) =>
            status === 429 && (/insufficient budget/i.test(body) || headers.get("x-ratelimit-remaining") === "0"),
          message: `was skipped: its daily budget is spent, and renews at midnight UTC.${more}`,
        },
      },
      connection,
    );
  }

  async search(query: string, maxResults = 10, options: SearchOptions = {}): Promise<Evidence[]> {
    // It refuses wildcards, and so any question mark.
    const search = tidyQuery(query.replace(/[*?]/g, " "), NO_BRACKET_SYNTAX);
    if (!search) return report(query, notSearched(NAME), options);
    return report(search, await this.#list({ search }, maxResults, options), options);
  }

  canFollow({ citation }: Evidence): boolean {
    return Boolean(citation.pmid || citation.doi);
  }

  async fetchCitations(
    { papers, direction, maxResults }: CitationRequest,
    options: SearchOptions = {},
  ): Promise<Evidence[]> {
    const ids = (await Promise.all(papers.map((paper) => this.#idOf(paper, options)))).filter(Boolean);
    const filter = `${FILTERS[direction]}:${ids.join("|")}`;
    const nothing = { evidence: [], total: 0, warnings: [] };
    const found =
      ids.length > 0 ? await this.#list({ filter, sort: "cited_by_count:desc" }, maxResults, options) : nothing;
    return report(filter, found, options);
  }

  /** This look-up is free. */
  #idOf({ citation: { pmid, doi = "" } }: Evidence, { signal, onRequest }: SearchOptions): Promise<string | undefined> {
    const key = pmid ? `pmid:${encodeURIComponent(pmid)}` : `doi:${encodeURIComponent(doi)}`;
    return this.#get(`works/${key}`, {
      params: { select: "id" },
      read: (body): string | undefined => z.object({ id: WorkId }).parse(JSON.parse(body)).id,
      ifNotFound: () => undefined,
      signal,
      onRequest,
    });
  }

  #list(
    { filter, ...params }: { search?: string; filter?: string; sort?: string },
    maxResults: number,
    { since, signal, onRequest }: SearchOptions,
  ): Promise<Found> {
    const filters = [filter, since && `from_publication_date:${since}-01-01`].filter(Boolean);
    return collectPages(NAME, maxResults, async (cursor = "*") => {
      const { meta, results } = await this.#get("works", {
        params: {
          ...params,
          filter: filters.join(",") || undefined,
          per_page: Math.max(1, Math.min(maxResults, MAX_PAGE_SIZE)),
          cursor,
          select: WORK_FIELDS,
        },
        read: (body) => PageSchema.parse(JSON.parse(body)),
        signal,
        onRequest,
      });
      return { records: results.map(readOpenAlexWork), total: meta.count, next: meta.next_cursor };
    });
  }

  /** The first request goes alone, so that a spent budget costs one refusal and no more. */
  async #get<Value>(path: string, request: HttpRequest<Value>): Promise<Value> {
    if (this.#firstRequest) await this.#firstRequest;
    if (this.#spent) throw this.#spent;
    const reply = this.#http.get(path, request);
    const noted = reply.catch((error) => {
      if (error instanceof QuotaSpentError) this.#spent = error;
    });
    this.#firstRequest ??= noted;
    return reply;
  }
}
