import { z } from "zod";
import type { CitationRequest, CitationTool } from "../domain/citations.js";
import type { SearchConcepts } from "../domain/concepts.js";
import { SearchError } from "../domain/errors.js";
import type { Evidence, Passage } from "../domain/evidence.js";
import type { FullTextTool } from "../domain/full-text.js";
import type { SearchOptions, TrialClues } from "../domain/search.js";
import { readPmcid, readPmid } from "../formats/identifiers.js";
import { readPubmedXml } from "../formats/pubmed-xml.js";
import { type ConnectionOptions, HttpClient, type HttpRequest } from "../io/http.js";
import { contentWords } from "../text/words.js";
import { fetchInBatches, warnOfMissing } from "./by-pmid.js";
import { Count, listOf, maybe, section, Text } from "./lenient.js";
import { chooseLinks } from "./links.js";
import { readOpenText } from "./open-access.js";
import { notSearched, report } from "./pages.js";
import { LINK_NAMES, readLinks } from "./pubmed-links.js";
import { toPubmedQuery, toPubmedTrialQuery } from "./pubmed-query.js";
import { hitsStand, repairQuery } from "./pubmed-repair.js";
import { SharedFetches } from "./shared-fetches.js";
import type { Unfound } from "./unfound.js";

const NAME = "PubMed";
const REACHABLE_HITS = 9999;
const FETCH_BATCH = 200;
/** The first repair loosens what was dropped; the second gives up on what is still not found. */
const MAX_REPAIRS = 2;
const LONGEST_REMARK = 200;

const SearchReplySchema = z.object({
  esearchresult: z.object({
    ERROR: z.never().optional(),
    count: Count,
    idlist: z.array(Text),
    querytranslation: maybe(Text),
    errorlist: section({ phrasesnotfound: listOf(Text), fieldsnotfound: listOf(Text) }),
    warninglist: section({
      quotedphrasesnotfound: listOf(Text),
      phrasesignored: listOf(Text),
      outputmessages: listOf(Text),
    }),
  }),
});
type SearchReply = z.infer<typeof SearchReplySchema>["esearchresult"];

type Hits = { query: string; pmids: string[]; total: number | null; warnings: string[]; unfound: Unfound[] };

export type PubMedOptions = ConnectionOptions & {
  /** An NCBI key, which raises the limit from 3 requests a second to 10. */
  apiKey?: string;
  /** Where NCBI can write before it blocks an address. */
  email?: string;
};

export class PubMedTool implements FullTextTool, CitationTool {
  readonly name = "pubmed";
  readonly #http: HttpClient;
  readonly #fetches = new WeakMap<object, SharedFetches>();
  readonly #commonParams: Record<string, string | undefined>;

  constructor({ apiKey, email, ...connection }: PubMedOptions = {}) {
    this.#commonParams = { db: "pubmed", tool: "deepcritical", email, api_key: apiKey || undefined };
    this.#http = new HttpClient(
      {
        name: NAME,
        baseUrl: "https://eutils.ncbi.nlm.nih.gov/entrez/eutils",
        requestsPerSecond: apiKey ? 10 : 3,
        acceptsForms: true,
        adviceWhenRefused: apiKey ? "Check NCBI_API_KEY and the query." : undefined,
      },
      connection,
    );
  }

  toQuery(concepts: SearchConcepts): string {
    return toPubmedQuery(concepts);
  }

  toTrialQuery(clues: TrialClues): string {
    return toPubmedTrialQuery(clues);
  }

  async search(query: string, maxResults = 10, options: SearchOptions = {}): Promise<Evidence[]> {
    if (!/[\p{L}\p{N}]/u.test(query)) return report(query, notSearched(NAME), options);
    const hits = await this.#findHits(query, Math.min(maxResults, REACHABLE_HITS), options);
    const { evidence, missing } = await this.#fetch(hits.pmids, options);
    if (evidence.length === 0 && maxResults > 0 && (hits.total || missing.length > 0)) {
      throw new SearchError(`${NAME} reported hits but sent none of their records. Try again later.`);
    }
    const warnings = [...hits.warnings, ...warnOfMissing(NAME, missing)];
    if (Math.min(maxResults, hits.total ?? 0) > REACHABLE_HITS) {
      warnings.push(`${NAME} gives only the first ${REACHABLE_HITS} hits. Narrow the query to see the rest.`);
    }
    return report(hits.query, { evidence, total: hits.total, warnings, unfound: hits.unfound }, options);
  }

  async fetchByPmid(pmids: readonly string[], options: SearchOptions = {}): Promise<Evidence[]> {
    const { evidence, missing } = await this.#fetch(pmids, options);
    const query = pmids.map((pmid) => `${pmid}[pmid]`).join(" OR ");
    return report(query, { evidence, total: evidence.length, warnings: warnOfMissing(NAME, missing) }, options);
  }

  /** From PubMed Central. */
  async fetchFullText({ citation }: Evidence, { signal, onRequest }: SearchOptions = {}): Promise<Passage[]> {
    const pmcid = readPmcid(citation.pmcid);
    if (!pmcid) return [];
    return this.#http.get("efetch.fcgi", {
      params: { ...this.#commonParams, db: "pmc", rettype: "xml", id: pmcid.replace("PMC", "") },
      read: (xml) => readOpenText(xml, pmcid),
      signal,
      onRequest,
    });
  }

  canFollow({ citation }: Evidence): boolean {
    return Boolean(readPmid(citation.pmid));
  }

  async fetchCitations(request: CitationRequest, options: SearchOptions = {}): Promise<Evidence[]> {
    const id = request.papers.map(({ citation }) => readPmid(citation.pmid)).join(",");
    const linkname = LINK_NAMES[request.direction];
    const links = await this.#http.get("elink.fcgi", {
      params: { ...this.#commonParams, dbfrom: "pubmed", cmd: "neighbor", id, linkname },
      read: (xml) => readLinks(xml, request.direction),
      signal: options.signal,
      onRequest: options.onRequest,
    });
    const { pmids, total } = chooseLinks(links, request);
    const { evidence, missing } = await this.#fetch(pmids, options);
    return report(`${linkname} ${id}`, { evidence, total, warnings: warnOfMissing(NAME, missing) }, options);
  }

  /** PubMed leaves out what it cannot find and runs the rest, so broad hits can pass for matches. */
  async #findHits(asked: string, maxResults: number, options: SearchOptions): Promise<Hits> {
    const warnings: string[] = [];
    const unfound: Unfound[] = [];
    let query = asked;
    for (let repairs = 0; ; repairs++) {
      const reply = await this.#esearch(query, maxResults, options);
      const { count, idlist, querytranslation, errorlist, warninglist } = reply;
      warnings.push(...remarksIn(reply).filter((remark) => !warnings.includes(remark)));
      const phrases = [...(errorlist?.phrasesnotfound ?? []), ...(warninglist?.quotedphrasesnotfound ?? [])];
      const dropped = { phrases, translation: querytranslation ?? "" };
      const notFound = `${NAME} could not find ${phrases.map((phrase) => `"${phrase.replaceAll('"', "")}"`).join(", ")}`;
      const warn = (consequence: string): void => {
        warnings.push(notFound + consequence);
        unfound.push({ phrases, warning: notFound + consequence });
      };
      if (hitsStand(query, dropped)) {
        if (phrases.length > 0) warn("; the rest of the query does not depend on it.");
        return { query, pmids: idlist.slice(0, maxResults), total: count, warnings, unfound };
      }
      const repaired = repairs < MAX_REPAIRS ? repairQuery(query, dropped, repairs === 0) : undefined;
      if (!repaired) {
        warn(", which the query requires, so it has no hits. Check the spelling.");
        return { query, pmids: [], total: 0, warnings, unfound };
      }
      warn(`, so the search was run again as: ${repaired}`);
      query = repaired;
    }
  }

  #esearch(term: string, retmax: number, { since, sort, signal, onRequest }: SearchOptions): Promise<SearchReply> {
    return this.#http.get("esearch.fcgi", {
      params: {
        ...this.#commonParams,
        term,
        retmax,
        retmode: "json",
        sort: sort === "newest" ? "pub_date" : "relevance",
        // One date without the other is ignored.
        ...(since ? { datetype: "pdat", mindate: since, maxdate: 3000 } : {}),
      },
      read: (body) => SearchReplySchema.parse(JSON.parse(body)).esearchresult,
      signal,
      onRequest,
    });
  }

  #fetch(
    pmids: readonly string[],
    { signal, onRequest, scope = {} }: SearchOptions,
  ): ReturnType<typeof fetchInBatches> {
    const shared = this.#fetches.get(scope) ?? new SharedFetches(FETCH_BATCH);
    this.#fetches.set(scope, shared);
    const request = (ids: string[]): HttpRequest<Evidence[]> => ({
      params: { ...this.#commonParams, retmode: "xml", id: ids.join(",") },
      read: readPapers,
      onRequest,
    });
    return fetchInBatches(pmids, FETCH_BATCH, (batch) =>
      shared.fetch(batch, (pmidsNow) => this.#http.getInTurn("efetch.fcgi", () => request(pmidsNow()), signal)),
    );
  }
}

/** What else PubMed did to a query, apart from dropping phrases that it could not find. */
function remarksIn({ errorlist, warninglist }: SearchReply): string[] {
  const ignored = warninglist?.phrasesignored.filter((phrase) => contentWords(phrase).length > 0) ?? [];
  const messages = warninglist?.outputmessages.filter((message) => !/^No items found/i.test(message)) ?? [];
  return [
    ...(errorlist?.fieldsnotfound ?? []).map((field) => `${NAME} has no field "${field}".`),
    ...ignored.map((phrase) => `${NAME} ignored "${phrase}" in the query.`),
    ...messages.map((message) => `${NAME} says of the query: ${message.slice(0, LONGEST_REMARK)}`),
  ];
}

async function readPapers(xml: string): Promise<Evidence[]> {
  const papers: Evidence[] = [];
  for await (const entry of readPubmedXml([xml.trimStart()])) if (entry.kind === "record") papers.push(entry.evidence);
  return papers;
}
