import { z } from "zod";
import type { SearchConcepts } from "../domain/concepts.js";
import type { Evidence } from "../domain/evidence.js";
import type { SearchOptions, SearchTool } from "../domain/search.js";
import { type ConnectionOptions, HttpClient } from "../io/http.js";
import { parseQuery, tidyQuery, writeQuery } from "./boolean-query.js";
import { readStudy, readStudyWithResults, STUDY_FIELDS } from "./clinicaltrials-record.js";
import { RESULT_FIELDS } from "./clinicaltrials-results.js";
import { Count, maybe, Text } from "./lenient.js";
import { collectPages, type Found, notSearched, report } from "./pages.js";
import { group, looseMatch } from "./terms.js";

const NAME = "ClinicalTrials.gov";
const SERVICE = { name: NAME, baseUrl: "https://clinicaltrials.gov/api/v2", requestsPerSecond: 1 };
const MAX_PAGE_SIZE = 1000;
const BRACKETED_OPERATOR = /\b(?:AREA|SEARCH|RANGE|DISTANCE|COVERAGE|EXPANSION|TILT)\[[^[\]]+\]/;
const INTERVENTION = "AREA[InterventionSearch]";
const CONDITION = "AREA[ConditionSearch]";
const PARAMETER_OF_AREA = new Map([
  [INTERVENTION, "query.intr"],
  [CONDITION, "query.cond"],
]);

const PageSchema = z.object({ studies: z.array(z.unknown()), totalCount: maybe(Count), nextPageToken: maybe(Text) });
/** Only a count of 0 says that nothing matched. */
const FirstPageSchema = PageSchema.refine(
  ({ studies, totalCount, nextPageToken }) => studies.length > 0 || totalCount !== undefined || nextPageToken,
);

type Asked = { maxResults: number; found: Promise<Found> };

/** Finds trials in every state. `since` and `sort` are ignored: an old trial may report late, or never. */
export class ClinicalTrialsTool implements SearchTool {
  readonly name = "clinicaltrials";
  readonly #http: HttpClient;
  readonly #searches = new WeakMap<object, Map<string, Asked>>();

  constructor(options: ConnectionOptions = {}) {
    this.#http = new HttpClient(SERVICE, options);
  }

  /** Uses only the intervention and the condition, since registrations word the rest too freely. */
  toQuery({ intervention, condition }: SearchConcepts): string {
    return [inArea(INTERVENTION, intervention), inArea(CONDITION, condition)].filter(Boolean).join(" AND ");
  }

  async search(query: string, maxResults = 10, options: SearchOptions = {}): Promise<Evidence[]> {
    const sent = tidyQuery(query, BRACKETED_OPERATOR);
    if (!sent) return report(query, notSearched(NAME), options);
    return report(sent, await this.#find(sent, maxResults, options), options);
  }

  async fetchWithResults(nctIds: readonly string[], options: SearchOptions = {}): Promise<Evidence[]> {
    if (nctIds.length === 0) return [];
    const params = { "filter.ids": nctIds.join(","), fields: [...STUDY_FIELDS, ...RESULT_FIELDS].join(",") };
    const { evidence } = await this.#collect(params, nctIds.length, readStudyWithResults, options);
    return evidence.filter(({ citation }) => nctIds.includes(citation.nctId ?? ""));
  }

  /** A run often asks one query twice, for all its trials and for the best few. The longer list answers both. */
  async #find(query: string, maxResults: number, options: SearchOptions): Promise<Found> {
    const { scope = {} } = options;
    const searches = this.#searches.get(scope) ?? new Map<string, Asked>();
    this.#searches.set(scope, searches);
    const earlier = searches.get(query);
    if (earlier && earlier.maxResults >= maxResults) {
      const all = await earlier.found.catch(() => undefined);
      if (all?.warnings.length === 0) return { ...all, evidence: all.evidence.slice(0, maxResults) };
    }
    // Without `sort` the results are in no order.
    const params = { ...queryParameters(query), fields: STUDY_FIELDS.join(","), sort: "@relevance" };
    const found = this.#collect(params, maxResults, readStudy, options);
    searches.set(query, { maxResults, found });
    return found;
  }

  #collect(
    params: Record<string, string>,
    maxResults: number,
    readRecord: typeof readStudy,
    { signal, onRequest }: SearchOptions,
  ): Promise<Found> {
    const pageSize = Math.max(1, Math.min(maxResults, MAX_PAGE_SIZE));
    return collectPages(NAME, maxResults, async (pageToken) => {
      const page = await this.#http.get("studies", {
        params: { ...params, countTotal: "true", pageSize, pageToken },
        read: (body) => (pageToken ? PageSchema : FirstPageSchema).parse(JSON.parse(body)),
        signal,
        onRequest,
      });
      return { records: page.studies.map(readRecord), total: page.totalCount, next: page.nextPageToken };
    });
  }
}

function inArea(area: string, terms: readonly string[]): string {
  const matches = terms.map((term) => looseMatch(term));
  const any = group("OR", matches);
  return any && (any.startsWith("(") ? area + any : `${area}(${any})`);
}

/** A query as `toQuery` writes it goes into the registry's own parameter for each area; any other goes whole. */
function queryParameters(query: string): Record<string, string> {
  const clauses = parseQuery(query);
  const parameters: Record<string, string> = {};
  for (let index = 0; index < clauses.length; index += 2) {
    const [area, terms] = clauses.slice(index, index + 2);
    const name = area?.operator === (index === 0 ? "" : "AND") && PARAMETER_OF_AREA.get(String(area.operand));
    if (!name || name in parameters || terms?.operator !== "" || typeof terms.operand === "string") {
      return { "query.term": query };
    }
    parameters[name] = writeQuery(terms.operand);
  }
  return parameters;
}
