import { resolve } from "node:path";
import type { Agent } from "../agents/index.js";
import { InputError } from "../domain/errors.js";
import type { Evidence } from "../domain/evidence.js";
import type { JudgeHandler } from "../domain/judge.js";
import { checkedQuery } from "../domain/query-limit.js";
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
import type { RunBundle } from "./bundle-run.js";
import { embeddingsFor } from "./embeddings.js";
import { LazyResource } from "./lazy-resource.js";
import { logSearches } from "./log-events.js";
import type { Means, PreparedRun } from "./prepare-run.js";
import type { Replay } from "./replay.js";
import type { Hooks, ResearchOptions, RunOptions } from "./research-options.js";
import { checkOwnTools, selectSources } from "./select-sources.js";
import { loadSettings, type Settings, secretsIn } from "./settings.js";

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

export type { ResearchOptions, RunOptions };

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
    const databaseUrl = settings.DEEPCRITICAL_DATABASE_URL;
    this.#settings = settings;
    this.#options = options;
    this.#store = new LazyResource(async () =>
      (await import("../runs/sql-run-store.js")).openRunStore(home, databaseUrl),
    );
    this.#library = new LazyResource(async () =>
      (await import("../library/library.js")).openLibrary(home, embeddingsFor(settings), databaseUrl),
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
    records: (options?: Pick<ListOptions, "offset">): AsyncIterable<Evidence> => this.#records(options),
    list: async (options?: ListOptions): Promise<Evidence[]> => (await this.#library.get()).list(options),
    /** Takes evidence ids, PMIDs, PMCIDs or DOIs, and says which were not found. */
    remove: async (ids: readonly string[]): Promise<Removal> => (await this.#library.get()).remove(ids),
    count: async (): Promise<number> => (await this.#library.get()).count(),
  };

  /** Each takes an id or a unique start of one. */
  readonly runs = {
    list: async (): Promise<RunSummary[]> => (await this.#store.get()).list(),
    get: async (id: string): Promise<Run> => (await this.#store.get()).get(id),
    delete: async (id: string): Promise<Run> => (await this.#store.get()).delete(id),
    /** Goes on from the last saved step of a run that was cut short. A complete run comes back as it is. */
    resume: (id: string, { signal, onEvent }: Hooks = {}): Promise<Run> =>
      this.#track(signal, (signal) => this.#resume(id, { signal, onEvent })),
    /** Searches and checks again, and saves a new version with `changes`. The old one stays as it was. */
    update: (id: string, { signal, onEvent }: Hooks = {}): Promise<Run> =>
      this.#track(signal, async (signal) => (await this.queueing.prepareUpdate(id)).conduct({ signal, onEvent })),
    /** A complete run and all its responses as one file, with no key in it. */
    bundle: async (id: string): Promise<RunBundle> =>
      (await import("./bundle-run.js")).bundleRun(await this.#store.get(), id, this.#settings),
    /** Rebuilds a run from its recorded responses, and compares the two. It takes a bundle's path too. */
    replay: async (idOrFile: string): Promise<Replay> =>
      (await import("./replay.js")).replay(idOrFile, () => this.#store.get()),
  };

  /** @internal For queues and workers. */
  readonly queueing = {
    prepare: (question: string, options: RunOptions): Promise<PreparedRun> =>
      this.#prepare(({ prepareNew }, means) => prepareNew(question, options, means)),
    prepareResume: (id: string): Promise<PreparedRun> =>
      this.#prepare(async ({ prepareResume }, means) => {
        const run = await this.runs.get(id);
        return run.demo ? (await import("./demo.js")).resumeDemo(run) : prepareResume(run, means);
      }),
    prepareUpdate: (id: string): Promise<PreparedRun> =>
      this.#prepare(async ({ prepareUpdate }, means) => prepareUpdate(await this.runs.get(id), means)),
    store: (): Promise<RunStore> => this.#store.get(),
  };

  /** Interrupts what is still under way, waits until it is saved, and closes the databases. */
  async close(): Promise<void> {
    this.#closing.abort();
    await Promise.allSettled(this.#underWay);
    await Promise.all([this.#store.close(), this.#library.close()]);
  }

  async #research(question: string, options: RunOptions & Hooks, signal: AbortSignal): Promise<Run> {
    return (await this.queueing.prepare(question, options)).conduct({ signal, onEvent: options.onEvent });
  }

  async #resume(id: string, hooks: Hooks): Promise<Run> {
    const stored = await this.runs.get(id);
    if (stored.status === "complete") return stored;
    const { run, conduct } = await this.queueing.prepareResume(stored.id);
    const claim = await (await this.#store.get()).claim(run.id);
    try {
      await claim.queue(run);
      return await conduct({ ...hooks, claim });
    } finally {
      await claim.release();
    }
  }

  /** Loads the research code only now, and lets `close` interrupt the run. */
  async #prepare(
    prepare: (preparers: typeof import("./prepare-run.js"), means: Means) => Promise<PreparedRun>,
  ): Promise<PreparedRun> {
    const { run, conduct } = await prepare(await import("./prepare-run.js"), {
      settings: this.#settings,
      own: this.#options,
      store: this.queueing.store,
      library: () => this.#library.get(),
    });
    return { run, conduct: (given = {}) => this.#track(given.signal, (signal) => conduct({ ...given, signal })) };
  }

  async *#records(options?: Pick<ListOptions, "offset">): AsyncGenerator<Evidence> {
    yield* (await this.#library.get()).records(options);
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
  checkedQuery(query);
}
