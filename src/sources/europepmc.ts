import { z } from "zod";
import { requiredTerms, type SearchConcepts } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import type { SearchOptions, SearchTool, TrialClues } from "../domain/search.js";
import { type ConnectionOptions, HttpClient } from "../io/http.js";
import { tidyQuery } from "./boolean-query.js";
import { fetchInBatches, warnOfMissing } from "./by-pmid.js";
import { readEuropePmcResult } from "./europepmc-record.js";
import { Count, maybe, section, Text } from "./lenient.js";
import { collectPages, type Found, notSearched, report } from "./pages.js";
import { group, looseMatch, quoted, wordsOf } from "./terms.js";

const NAME = "Europe PMC";
const SERVICE = { name: NAME, baseUrl: "https://www.ebi.ac.uk/europepmc/webservices/rest", requestsPerSecond: 5 };
const MAX_PAGE_SIZE = 500;
const PMID_BATCH = 100;
const RANGE = /:[[{][^[\]{}]* TO [^[\]{}]*[\]}]/;

// Publication types come with indexing, so preprints and the newest papers are caught by their wording.
const DESIGN_FILTERS = {
  "systematic-review":
    '(PUB_TYPE:"systematic review" OR PUB_TYPE:"meta-analysis" OR TITLE:"systematic review" OR TITLE:"meta-analysis")',
  rct: '(PUB_TYPE:"randomized controlled trial" OR TITLE_ABS:randomized OR TITLE_ABS:randomised OR TITLE_ABS:randomly)',
};

// Errors arrive with status 200 and no `hitCount`.
const PageSchema = z.object({
  hitCount: Count,
  nextCursorMark: maybe(Text),
  resultList: section({ result: z.array(z.unknown()) }),
});

export class EuropePmcTool implements SearchTool {
  readonly name = "europepmc";
  readonly #http: HttpClient;

  constructor(options: ConnectionOptions = {}) {
    this.#http = new HttpClient(SERVICE, options);
  }

  /** Searches titles and abstracts: a bare word would match any full text that mentions it in passing. */
  toQuery(concepts: SearchConcepts): string {
    const writeTerm = (term: string): string => looseMatch(term, (part) => `TITLE_ABS:${quoted(part)}`);
    const groups = requiredTerms(concepts)
      .map((terms) => group("OR", terms.map(writeTerm)))
      .filter(Boolean);
    if (concepts.design && groups.length > 0) groups.push(DESIGN_FILTERS[concepts.design]);
    return groups.join(" AND ");
  }

  toTrialQuery({ nctIds = [], acronyms = [], surnames = [], about }: TrialClues): string {
    const phrase = (text: string): string => quoted(wordsOf(text).join(" "));
    const any = group("OR", [
      ...nctIds.map((id) => `TITLE_ABS:${id}`),
      ...acronyms.map((acronym) => `TITLE_ABS:${phrase(acronym)}`),
      ...surnames.map((surname) => `AUTH:${phrase(surname)}`),
    ]);
    return any && [any, about && this.toQuery(about)].filter(Boolean).join(" AND ");
  }

  async search(query: string, maxResults = 10, options: SearchOptions = {}): Promise<Evidence[]> {
    const tidy = tidyQuery(query, RANGE);
    if (!tidy) return report(query, notSearched(NAME), options);
    const sent = options.since ? `(${tidy}) AND FIRST_PDATE:[${options.since}-01-01 TO *]` : tidy;
    return report(sent, await this.#collect(sent, maxResults, options), options);
  }

  async fetchByPmid(pmids: readonly string[], options: SearchOptions = {}): Promise<Evidence[]> {
    const { evidence, missing } = await fetchInBatches(pmids, PMID_BATCH, async (batch) => {
      const found = await this.#collect(pmidQuery(batch), batch.length, options);
      return found.evidence;
    });
    const warnings = warnOfMissing(NAME, missing);
    return report(pmidQuery(pmids), { evidence, total: evidence.length, warnings }, options);
  }

  #collect(query: string, maxResults: number, { sort, signal, onRequest }: SearchOptions): Promise<Found> {
    return collectPages(NAME, maxResults, async (cursorMark = "*") => {
      const page = await this.#http.get("search", {
        params: {
          query,
          format: "json",
          // The default, "lite", has no abstracts.
          resultType: "core",
          pageSize: Math.max(1, Math.min(maxResults, MAX_PAGE_SIZE)),
          cursorMark,
          sort: sort === "newest" ? "P_PDATE_D desc" : undefined,
        },
        read: (body) => PageSchema.parse(JSON.parse(body)),
        signal,
        onRequest,
      });
      const records = page.resultList?.result.map(readEuropePmcResult) ?? [];
      return { records, total: page.hitCount, next: page.nextCursorMark };
    });
  }
}

// A quoted id finds nothing.
function pmidQuery(pmids: readonly string[]): string {
  const ids = pmids.map((pmid) => `EXT_ID:${pmid}`);
  return `${group("OR", ids)} AND SRC:MED`;
}
