import type { ConnectionOptions } from "../io/http.js";
import { ClinicalTrialsTool as ClinicalTrials } from "../sources/clinicaltrials.js";
import { CrossrefClient } from "../sources/crossref.js";
import { EuropePmcTool as EuropePmc } from "../sources/europepmc.js";
import { PubMedTool as PubMed, type PubMedOptions } from "../sources/pubmed.js";
import { sourceFetch } from "./network.js";
import { loadSettings, type Settings } from "./settings.js";

export function connection(
  baseUrl: string | undefined,
  options: ConnectionOptions,
  settings: Settings,
): ConnectionOptions {
  return {
    ...options,
    baseUrl: options.baseUrl ?? baseUrl,
    timeoutMs: options.timeoutMs ?? (settings.SEARCH_TIMEOUT && Math.ceil(settings.SEARCH_TIMEOUT * 1000)),
    fetch: options.fetch ?? sourceFetch(settings),
  };
}

/** PubMed. Options that are left out come from the settings. */
export class PubMedTool extends PubMed {
  constructor(options: PubMedOptions = {}, settings: Settings = loadSettings()) {
    const apiKey = options.apiKey ?? settings.NCBI_API_KEY;
    super({ ...connection(settings.PUBMED_BASE_URL, options, settings), apiKey });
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

export function crossrefFrom(settings: Settings): CrossrefClient {
  return new CrossrefClient(connection(settings.CROSSREF_BASE_URL, {}, settings));
}
