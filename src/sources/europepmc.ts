import { z } from "zod";
import type { CitationRequest, CitationTool, Direction } from "../domain/citations.js";
import { requiredTerms, type SearchConcepts } from "../domain/concepts.js";
import type { Evidence, Passage } from "../domain/evidence.js";
import type { FullTextTool } from "../domain/full-text.js";
import type { SearchOptions, TrialClues } from "../domain/search.js";
import { readPmcid, readPmid } from "../formats/identifiers.js";
import { type ConnectionOptions, HttpClient } from "../io/http.js";
import { tidyQuery } from "./boolean-query.js";
import { fetchInBatches, warnOfMissing } from "./by-pmid.js";
import { readEuropePmcResult } from "./europepmc-record.js";
import { Count, maybe, rowsOf, section, Text } from "./lenient.js";
import { chooseLinks, type Link } from "./links.js";
import { readOpenText } from "./open-access.js";
import { collectPages, type Found, notSearched, report } from "./pages.js";
import { group, looseMatch, quoted, wordsOf } from "./terms.js";

const NAME = "Europe PMC";
const SERVICE = { name: NAME, baseUrl: "https://www.ebi.ac.uk/europepmc/webservices/rest", requestsPerSecond: 5 };
const MAX_PAGE_SIZE = 500;
const MOST_LINKS = 1000;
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

const ROUTES: Record<Direction, string> = { references: "references", citing: "citations" };
const Rows = rowsOf(z.object({ source: maybe(Text), id: maybe(Text), title: maybe(Text) }));
const LinksSchema = z
  .object({ hitCount: Count, referenceList: section({ reference: Rows }), citationList: section({ citation: Rows }) })
  .transform(({ hitCount, referenceList, citationList }) => ({
    hitCount,
    rows: referenceList?.reference ?? citationList?.citation ?? [],
  }))
  .refine(({ hitCount, rows }) => hitCount === 0 || rows.length > 0);

export class EuropePmcTool implements FullTextTool, CitationTool {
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
    const { evidence, missing } = await this.#fetch(pmids, options);
    const warnings = warnOfMissing(NAME, missing);
    return report(pmidQuery(pmids), { evidence, total: evidence.length, warnings }, options);
  }

  async fetchFullText(paper: Evidence, options: SearchOptions = {}): Promise<Passage[]> {
    const pmcid = readPmcid(paper.citation.pmcid) ?? (await this.#lookUpPmcid(paper, options));
    if (!pmcid) return [];
    return this.#http.get(`${pmcid}/fullTextXML`, {
      read: (xml) => readOpenText(xml, pmcid),
      ifNotFound: () => [],
      signal: options.signal,
      onRequest: options.onRequest,
    });
  }

  canFollow({ citation }: Evidence): boolean {
    return Boolean(readPmid(citation.pmid));
  }

  async fetchCitations(request: CitationRequest, options: SearchOptions = {}): Promise<Evidence[]> {
    const paths = request.papers.map(({ citation }) => `MED/${readPmid(citation.pmid)}/${ROUTES[request.direction]}`);
    const links = await Promise.all(paths.map((path) => this.#links(path, options)));
    const { pmids, total } = chooseLinks(links.flat(), request);
    const { evidence, missing } = await this.#fetch(pmids, options);
    return report(paths.join(" "), { evidence, total, warnings: warnOfMissing(NAME, missing) }, options);
  }

  async #links(path: string, { signal, onRequest }: SearchOptions): Promise<Link[]> {
    const { rows } = await this.#http.get(path, {
      params: { format: "json", page: 1, pageSize: MOST_LINKS },
      read: (body) => LinksSchema.parse(JSON.parse(body)),
      signal,
      onRequest,
    });
    // Only a row from MEDLINE has a PMID, as its `id`.
    return rows.flatMap(({ source, id, title }) => (source === "MED" && id ? { pmid: id, title } : []));
  }

  /** A record from here or from PubMed would already have its PMCID. */
  async #lookUpPmcid(
    { citation, foundIn = [citation.source] }: Evidence,
    options: SearchOptions,
  ): Promise<string | undefined> {
    if (!citation.pmid || foundIn.includes(this.name) || foundIn.includes("pubmed")) return undefined;
    const { evidence } = await this.#fetch([citation.pmid], options);
    return readPmcid(evidence[0]?.citation.pmcid);
  }

  #fetch(pmids: readonly string[], options: SearchOptions): ReturnType<typeof fetchInBatches> {
    return fetchInBatches(pmids, PMID_BATCH, async (batch) => {
      const found = await this.#collect(pmidQuery(batch), batch.length, options);
      return found.evidence;
    });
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
