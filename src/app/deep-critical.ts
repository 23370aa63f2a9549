import { resolve } from "node:path";
import type { Agent } from "../agents/index.js";
import { InputError } from "../domain/errors.js";
import type { ResearchEvent } from "../domain/events.js";
import type { Evidence } from "../domain/evidence.js";
import type { JudgeHandler } from "../domain/judge.js";
import { parseResearchRequest, type ResearchRequest } from "../domain/request.js";
import type { Run, RunSummary } from "../domain/run.js";
import type { SearchRecord, SearchTool } from "../domain/search.js";
import { openLog } from "../io/log.js";
import type {
  ImportedFile,
  ImportOptions,
  Library,
  LibrarySearchOptions,
  ListOptions,
  Removal,
} from "../library/library.js";
import type { RunStore } from "../runs/run-store.js";
import { embeddingsFor } from "./embeddings.js";
import type { JudgeChoice } from "./judge-choice.js";
import { LazyResource } from "./lazy-resource.js";
import { logEvent, logSearches } from "./log-events.js";
import { selectMode } from "./select-mode.js";
import { checkOwnTools, selectSources } from "./select-sources.js";
import { loadSettings, type Settings, secretsIn } from "./settings.js";

const MAX_QUERY_LENGTH = 10_000;
const MAX_SEARCH_RESULTS = 1000;

export type DeepCriticalOptions = {
  /** The data folder. Default: `DEEPCRITICAL_HOME`. */
  home?: string;
  /** Searched in place of the default sources, which can still be named in `sources`. */
  tools?: readonly SearchTool[];
  /** Judges in place of any model, and then no model is called at all. */
  judge?: JudgeHandler;
  /** Join the team in magentic mode. */
  agents?: readonly Agent[];
};

export type ResearchOptions = {
  mode?: "simple" | "magentic" | "deep";
  sources?: readonly string[];
  /** Uses the library alone and no model, and opens no connection. */
  offline?: boolean;
  judge?: JudgeChoice;
  /** First year of publication. */
  since?: number;
  /** A PubMed query of one's own. */
  query?: string;
  /** PMIDs of papers that must be read. */
  include?: readonly string[];
  /** Papers to leave out, by PMID or evidence id. */
  exclude?: readonly string[];
  /** The smallest relative change in events that matters. Default: 0.2, a fifth. */
  importantEffect?: number;
  maxRounds?: number;
  maxTokens?: number;
  maxMinutes?: number;
  signal?: AbortSignal;
  onEvent?: (event: ResearchEvent) => void;
};

type Hooks = Pick<ResearchOptions, "signal" | "onEvent">;

/** What decides a run of any mode. */
export type RunOptions = Omit<ResearchOptions, "mode" | keyof Hooks> & { mode?: ResearchRequest["mode"] };

/** A request that has passed every check. `conduct` carries on from `queued`, and saves to `store`, if they are given. */
export type PreparedRun = {
  request: ResearchRequest;
  conduct(options: Hooks & { queued?: Run; store?: RunStore }): Promise<Run>;
};

export type SourceSearchOptions = {
  sources?: readonly string[];
  /** Per source. Default: 10. */
  maxResults?: number;
  signal?: AbortSignal;
};

export type SourceSearchResult = { evidence: Evidence[]; searches: SearchRecord[]; warnings: string[] };

/** Reads the settings, and opens nothing until it is needed. Throws a `ConfigurationError` for a bad setting. */
export function createDeepCritical(options: DeepCriticalOptions = {}): DeepCritical {
  return new DeepCritical(loadSettings(), options);
}

export class DeepCritical {
  // Private at run time too, so that printing the app shows no key.
  readonly #settings: Settings;
  readonly #options: DeepCriticalOptions;
  readonly #store: LazyResource<RunStore>;
  readonly #library: LazyResource<Library>;
  readonly #closing = new AbortController();
  readonly #underWay = new Set<Promise<unknown>>();

  constructor(settings: Settings, options: DeepCriticalOptions = {}) {
    if (options.tools) checkOwnTools(options.tools);
    if (options.judge && typeof options.judge.assess !== "function") {
      throw new InputError("`judge` must have an assess method. To choose a judge by name, pass it to research().");
    }
    const home = resolve(options.home || settings.DEEPCRITICAL_HOME);
    this.#settings = settings;
    this.#options = options;
    this.#store = new LazyResource(async () => (await import("../runs/sql-run-store.js")).openRunStore(home));
    this.#library = new LazyResource(async () =>
      (await import("../library/library.js")).openLibrary(home, embeddingsFor(settings)),
    );
  }

  /**
   * Answers a question, saving the run as it goes. It also resolves when the run is interrupted or no source can be
   * reached: see `status`. Rejects with a `ConfigurationError` for a bad question, option or setting.
   */
  research(question: string, options: ResearchOptions = {}): Promise<Run> {
    return this.#track(options.signal, (signal) => this.#research(question, options, signal));
  }

  /** Ranks existing drugs that might treat a disease, in `report.candidates`. An ambiguous name is an `InputError`. */
  repurpose(disease: string, options: Omit<ResearchOptions, "mode"> = {}): Promise<Run> {
    return this.#track(options.signal, (signal) => this.#research(disease, { ...options, mode: "repurpose" }, signal));
  }

  /** Sends a query to each source as it is. A source that failed has an `error` in `searches`. */
  search(query: string, { sources, maxResults = 10, signal }: SourceSearchOptions = {}): Promise<SourceSearchResult> {
    return this.#track(signal, async (signal) => {
      checkQuery(query);
      if (!Number.isInteger(maxResults) || maxResults < 1 || maxResults > MAX_SEARCH_RESULTS) {
        throw new InputError(`Ask for 1 to ${MAX_SEARCH_RESULTS} results per source.`);
      }
      const secrets = secretsIn(this.#settings);
      const { tools, warnings } = await this.#selectSources({ sources });
      const { searchSources } = await import("../research/search-sources.js");
      const found = await searchSources(query, tools, { maxResults, signal, secrets });
      signal.throwIfAborted();
      const log = await openLog(this.#settings.LOG_LEVEL, secrets);
      if (log) logSearches(log, found.searches);
      return { ...found, warnings: [...warnings, ...found.warnings] };
    });
  }

  readonly library = {
    /** Resolves once the records are embedded too. A file that cannot be read gets an `error`, and the others still go in. */
    import: (paths: readonly string[], options: ImportOptions = {}): Promise<{ files: ImportedFile[] }> =>
      this.#track(options.signal, async (signal) => (await this.#library.get()).import(paths, { ...options, signal })),
    search: async (query: string, options: LibrarySearchOptions = {}): Promise<Evidence[]> =>
      this.#track(options.signal, async (signal) => {
        checkQuery(query);
        return (await this.#library.get()).search(query, { ...options, signal });
      }),
    /** Every record whole, in the order of import. */
    records: (): AsyncIterable<Evidence> => this.#records(),
    list: async (options?: ListOptions): Promise<Evidence[]> => (await this.#library.get()).list(options),
    /** Takes evidence ids, PMIDs, PMCIDs or DOIs, and says which were not found. */
    remove: async (ids: readonly string[]): Promise<Removal> => (await this.#library.get()).remove(ids),
    count: async (): Promise<number> => (await this.#library.get()).count(),
  };

  /** `get` and `delete` take an id or a unique start of one. */
  readonly runs = {
    list: async (): Promise<RunSummary[]> => (await this.#store.get()).list(),
    get: async (id: string): Promise<Run> => (await this.#store.get()).get(id),
    delete: async (id: string): Promise<Run> => (await this.#store.get()).delete(id),
  };

  /** @internal For `RunQueue`. */
  readonly queueing = {
    prepare: async (question: string, options: RunOptions): Promise<PreparedRun> => {
      const { request, conduct } = await this.#prepare(question, options);
      return { request, conduct: (given) => this.#track(given.signal, (signal) => conduct({ ...given, signal })) };
    },
    store: (): Promise<RunStore> => this.#store.get(),
  };

  /** Interrupts what is still under way, waits until it is saved, and closes the databases. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#underWay);
    await Promise.all([this.#store.close(), this.#library.close()]);
  }

  async #research(question: string, options: RunOptions & Hooks, signal: AbortSignal): Promise<Run> {
    return (await this.#prepare(question, options)).conduct({ signal, onEvent: options.onEvent });
  }

  async #prepare(question: string, options: RunOptions): Promise<PreparedRun> {
    const settings = this.#settings;
    // The request is checked before anything is opened, so its sources are filled in afterwards.
    const request = parseResearchRequest({
      ...options,
      question,
      sources: ["library"],
      maxRounds: options.maxRounds ?? settings.MAX_ITERATIONS,
      maxTokens: options.maxTokens ?? settings.DEEPCRITICAL_MAX_TOKENS,
      maxMinutes: options.maxMinutes ?? settings.DEEPCRITICAL_MAX_MINUTES,
    });
    const { selectJudge } = await import("./select-judge.js");
    const wanted = { choice: options.judge ?? "auto", offline: request.offline, ownJudge: this.#options.judge };
    const { judge, models, warnings: judgeWarnings = [] } = selectJudge(wanted, settings);
    const mode = await selectMode(request, { settings, models, agents: this.#options.agents });
    const { tools, warnings } = await this.#selectSources({ ...options, mode: request.mode });
    const secrets = secretsIn(settings);
    const [ownStore, log, { conductResearch }] = await Promise.all([
      this.#store.get(),
      openLog(settings.LOG_LEVEL, secrets),
      import("../research/conduct-research.js"),
    ]);
    const service = embeddingsFor(settings);
    const embeddings = request.offline && !service?.local ? undefined : service;
    const notices = request.offline ? undefined : (await import("./live-tools.js")).crossrefFrom(settings);
    const sandbox = models.length > 0 ? await (await import("./sandbox.js")).sandboxFor(settings) : undefined;
    const deps = { mode, tools, models, judge, embeddings, notices, sandbox, secrets };
    const whole = { ...request, sources: tools.map(({ name }) => name) };
    return {
      request: whole,
      conduct: ({ queued, store = ownStore, signal, onEvent }) =>
        conductResearch(
          whole,
          { ...deps, queued, store, warnings: [...warnings, ...judgeWarnings] },
          {
            signal,
            onEvent(event) {
              if (log) logEvent(log, event);
              return onEvent?.(event);
            },
          },
        ),
    };
  }

  async *#records(): AsyncGenerator<Evidence> {
    yield* (await this.#library.get()).records();
  }

  #selectSources(wanted: Parameters<typeof selectSources>[0]): ReturnType<typeof selectSources> {
    const library = () => this.#library.get();
    return selectSources(wanted, { settings: this.#settings, ownTools: this.#options.tools, library });
  }

  #track<Result>(signal: AbortSignal | undefined, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const task = work(AbortSignal.any(signal ? [signal, this.#closing.signal] : [this.#closing.signal]));
    this.#underWay.add(task);
    return task.finally(() => this.#underWay.delete(task));
  }
}

function checkQuery(query: string): void {
  if (typeof query !== "string" || query.trim() === "") {
    throw new InputError('The query is empty. Give some words, such as "sumatriptan migraine".');
  }
  if (query.length > MAX_QUERY_LENGTH) {
    throw new InputError("The query is too long. Shorten it to 10,000 characters or fewer.");
  }
}
