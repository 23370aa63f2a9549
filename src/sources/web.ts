import { createHash } from "node:crypto";
import { requiredTerms, type SearchConcepts } from "../domain/concepts.js";
import { SearchError } from "../domain/errors.js";
import type { Evidence } from "../domain/evidence.js";
import type { SearchOptions, SearchTool } from "../domain/search.js";
import { WEB_SOURCE } from "../domain/web-page.js";
import { compact } from "../formats/compact.js";
import { readDate } from "../formats/dates.js";
import { markupToLine } from "../formats/markup.js";
import { type ConnectionOptions, HttpClient } from "../io/http.js";
import { notSearched, report } from "./pages.js";
import { wordsOf } from "./terms.js";
import { WEB_PROVIDERS, type WebHit, type WebProviderName } from "./web-providers.js";

// Brave's limits, which are the tightest.
const MOST_RESULTS = 20;
const MOST_WORDS = 50;
const LONGEST_QUERY = 400;
const LONGEST_SNIPPET = 1500;

export type WebSearchOptions = ConnectionOptions & { provider: WebProviderName; apiKey?: string };

/** Gives a search engine's snippets. It never opens a page. */
export class WebSearchTool implements SearchTool {
  readonly name = WEB_SOURCE;
  readonly #provider: (typeof WEB_PROVIDERS)[WebProviderName];
  readonly #http: HttpClient;

  constructor({ provider, apiKey, ...connection }: WebSearchOptions) {
    this.#provider = WEB_PROVIDERS[provider];
    this.#http = new HttpClient(this.#provider.service(apiKey), connection);
  }

  /** Leaves out the study design, so that the searches for reviews and trials are not paid for as well. */
  toQuery(concepts: SearchConcepts): string {
    return requiredTerms(concepts)
      .flatMap(([own = ""]) => wordsOf(own))
      .join(" ");
  }

  async search(query: string, maxResults = 10, options: SearchOptions = {}): Promise<Evidence[]> {
    // To SearXNG, "!!" means a redirect to another site.
    const words = query.replaceAll("!", " ").trim().split(/\s+/);
    const sent = words.slice(0, MOST_WORDS).join(" ").slice(0, LONGEST_QUERY);
    if (!/[\p{L}\p{N}]/u.test(sent)) return report(query, notSearched("The web"), options);
    const count = Math.max(1, Math.min(maxResults, MOST_RESULTS));
    const { hits, warnings = [] } = await this.#provider.ask(this.#http, sent, count, options);
    if (hits.length === 0 && warnings.length > 0) throw new SearchError(warnings.join(" "));
    const pages = new Map(hits.flatMap(toPage).map((page) => [page.id, page]));
    return report(sent, { evidence: [...pages.values()].slice(0, maxResults), total: null, warnings }, options);
  }
}

/** The label is part of the title, so that it goes wherever the record does: a prompt, a listing, an export. */
function toPage({ url, title, snippet = "", date }: WebHit): Evidence[] {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) return [];
  const { href, hostname } = new URL(url);
  const citation = compact({
    source: WEB_SOURCE,
    title: [`Web page at ${hostname}`, markupToLine(title ?? "")].filter(Boolean).join(": "),
    url: href,
    date: readDate(date?.replace(/(?<=\d)T.*/, "")),
    authors: [],
  });
  const id = `web:${createHash("sha256").update(href).digest("hex").slice(0, 12)}`;
  return [{ id, content: markupToLine(snippet).slice(0, LONGEST_SNIPPET), citation, retracted: false }];
}
