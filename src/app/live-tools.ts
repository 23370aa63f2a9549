import { ConfigurationError } from "../domain/errors.js";
import type { ConnectionOptions } from "../io/http.js";
import { sharedRateLimits } from "../io/rate-limit-shared.js";
import { ClinicalTrialsTool as ClinicalTrials } from "../sources/clinicaltrials.js";
import { CrossrefClient } from "../sources/crossref.js";
import { EuropePmcTool as EuropePmc } from "../sources/europepmc.js";
import { OpenAlexTool as OpenAlex, type OpenAlexOptions } from "../sources/openalex.js";
import { PubMedTool as PubMed, type PubMedOptions } from "../sources/pubmed.js";
import { WebSearchTool as WebSearch, type WebSearchOptions } from "../sources/web.js";
import { sourceFetch } from "./network.js";
import { loadSettings, type Settings } from "./settings.js";

export const WEB_SEARCH_IS_OFF =
  "Web search is off. Set WEB_SEARCH_PROVIDER to searxng (with SEARXNG_BASE_URL), brave (with BRAVE_API_KEY) or tavily (with TAVILY_API_KEY).";

export function connection(
  baseUrl: string | undefined,
  options: ConnectionOptions,
  settings: Settings,
): ConnectionOptions {
  const databaseUrl = settings.DEEPCRITICAL_DATABASE_URL;
  return {
    ...options,
    baseUrl: options.baseUrl ?? baseUrl,
    timeoutMs: options.timeoutMs ?? (settings.SEARCH_TIMEOUT && Math.ceil(settings.SEARCH_TIMEOUT * 1000)),
    fetch: options.fetch ?? sourceFetch(settings),
    rateLimits: databaseUrl ? sharedRateLimits(databaseUrl) : undefined,
  };
}

/** PubMed. Options that are left out come from the settings. */
export class PubMedTool extends PubMed {
  constructor(options: PubMedOptions = {}, settings: Settings = loadSettings()) {
    const apiKey = options.apiKey ?? settings.NCBI_API_KEY;
    const email = options.email ?? settings.DEEPCRITICAL_CONTACT_EMAIL;
    super({ ...connection(settings.PUBMED_BASE_URL, options, settings), apiKey, email });
  }
}

/** Europe PMC. Options that are left out come from the settings. */
export class EuropePmcTool extends EuropePmc {
  constructor(options: ConnectionOptions = {}, settings: Settings = loadSettings()) {
    super(connection(settings.EUROPEPMC_BASE_URL, options, settings));
  }
}

/** ClinicalTrials.gov. Options that are left out come from the settings. */
export class ClinicalTrialsTool extends ClinicalTrials {
  constructor(options: ConnectionOptions = {}, settings: Settings = loadSettings()) {
    super(connection(settings.CLINICALTRIALS_BASE_URL, options, settings));
  }
}

/** OpenAlex. Options that are left out come from the settings. */
export class OpenAlexTool extends OpenAlex {
  constructor(options: OpenAlexOptions = {}, settings: Settings = loadSettings()) {
    const apiKey = options.apiKey ?? settings.OPENALEX_API_KEY;
    super({ ...connection(settings.OPENALEX_BASE_URL, options, settings), apiKey });
  }
}

/** Web search. Options that are left out come from the settings; a `ConfigurationError` names any that is missing. */
export class WebSearchTool extends WebSearch {
  constructor(options: Partial<WebSearchOptions> = {}, settings: Settings = loadSettings()) {
    super(webOptions(options, settings));
  }
}

function webOptions(options: Partial<WebSearchOptions>, settings: Settings): WebSearchOptions {
  const provider = options.provider ?? settings.WEB_SEARCH_PROVIDER;
  if (!provider) throw new ConfigurationError(WEB_SEARCH_IS_OFF);
  const prefix = provider.toUpperCase() as Uppercase<typeof provider>;
  const apiKey = options.apiKey ?? settings[`${prefix}_API_KEY`];
  const reach = connection(settings[`${prefix}_BASE_URL`], options, settings);
  const missing = provider === "searxng" ? !reach.baseUrl && "SEARXNG_BASE_URL" : !apiKey && `${prefix}_API_KEY`;
  if (missing)
    throw new ConfigurationError(
      `Web search through ${provider} needs ${missing}. Set it, or unset WEB_SEARCH_PROVIDER.`,
    );
  return { ...reach, provider, apiKey };
}

export function crossrefFrom(settings: Settings): CrossrefClient {
  const email = settings.DEEPCRITICAL_CONTACT_EMAIL;
  return new CrossrefClient({ ...connection(settings.CROSSREF_BASE_URL, {}, settings), email });
}
