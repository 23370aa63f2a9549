import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import PQueue from "p-queue";
import { messageOf } from "../domain/errors.js";
import type { ResearchEvent } from "../domain/events.js";
import { isUnfinished, type Run, type RunSummary } from "../domain/run.js";
import { redact } from "../io/secrets.js";
import type { DeepCritical, RunOptions } from "./deep-critical.js";
import { DEFAULT_QUEUE_LENGTH, DEFAULT_RUNS_AT_ONCE } from "./run-limits.js";
import type { Dispatcher } from "./run-queue.js";
import { type Settings, secretsIn } from "./settings.js";
import { isDatabaseAway, isPassing, takeRun } from "./take-run.js";

const POLL_MS = 1000;

/** With neither a run nor an error, the question was not reached. */
export type BatchResult = { index: number; question: string; run?: Run; error?: string; isEarlier?: boolean };

export type BatchOptions = {
  options: RunOptions;
  /** Uses the latest stored run of the same request, if there is one, in place of a new run. */
  resume?: boolean;
  signal: AbortSignal;
  /** For the runs that this process conducts. */
  onEvent(index: number, event: ResearchEvent): void;
  /** As each question ends, in any order. */
  onResult(result: BatchResult): void;
  onDatabaseAway(): void;
};

/**
 * Researches each question, several at a time, and gives the results in the list's order. On PostgreSQL the runs are
 * queued, and taken by this process or by any worker. Throws a `ConfigurationError` for a bad option, before any work.
 */
export async function* researchBatch(
  app: DeepCritical,
  settings: Settings,
  questions: readonly string[],
  given: BatchOptions,
): AsyncGenerator<BatchResult> {
  await app.queueing.prepare(questions[0] as string, given.options);
  const stored = given.resume ? await app.runs.list() : [];
  const url = settings.DEEPCRITICAL_DATABASE_URL;
  const dispatcher = url ? await (await import("./shared-dispatcher.js")).openSharedDispatcher(app, url) : undefined;
  const left = new AbortController();
  const signal = AbortSignal.any([given.signal, left.signal]);
  setMaxListeners(0, signal);
  const batch = new Batch(app, settings, stored, dispatcher, { ...given, signal });
  const results = questions.map((question, index) => batch.answer(question, index));
  try {
    // Shifted, so that a run leaves memory once it is given.
    for (let result = results.shift(); result; result = results.shift()) yield await result;
  } finally {
    left.abort();
    await Promise.all(results);
    await dispatcher?.close();
  }
}

class Batch {
  /** Questions that have a run and no result yet. */
  readonly #open: PQueue;
  readonly #here: PQueue;
  readonly #secrets: readonly string[];
  readonly #unused: Set<RunSummary>;

  constructor(
    private readonly app: DeepCritical,
    settings: Settings,
    stored: readonly RunSummary[],
    private readonly dispatcher: Dispatcher | undefined,
    private readonly given: BatchOptions,
  ) {
    const atOnce = settings.DEEPCRITICAL_RUNS_AT_ONCE ?? DEFAULT_RUNS_AT_ONCE;
    // Half of the shared queue is left to the servers.
    const queued = dispatcher ? Math.floor((settings.DEEPCRITICAL_QUEUE_LENGTH ?? DEFAULT_QUEUE_LENGTH) / 2) : 0;
    this.#open = new PQueue({ concurrency: Math.max(atOnce, queued) });
    this.#here = new PQueue({ concurrency: atOnce });
    this.#secrets = secretsIn(settings);
    this.#unused = new Set(stored);
  }

  /** Never rejects, so that one failure does not stop the rest. */
  answer(question: string, index: number): Promise<BatchResult> {
    return this.#open.add(async () => {
      if (this.given.signal.aborted) return { index, question };
      const outcome = await this.#conduct(question, index).catch((error: unknown) => ({
        error: redact(messageOf(error), this.#secrets),
      }));
      const result = { index, question, ...outcome };
      this.given.onResult(result);
      return result;
    });
  }

  async #conduct(question: string, index: number): Promise<Pick<BatchResult, "run" | "isEarlier">> {
    const { app, dispatcher, given } = this;
    const hooks = { signal: given.signal, onEvent: (event: ResearchEvent) => given.onEvent(index, event) };
    const fresh = await this.#patiently(() => app.queueing.prepare(question, given.options));
    const earlier = await this.#patiently(() => this.#earlierRun(fresh.run));
    if (earlier?.status === "complete") return { run: earlier, isEarlier: true };
    if (!dispatcher) return { run: await (earlier ? app.runs.resume(earlier.id, hooks) : fresh.conduct(hooks)) };

    const prepared = earlier ? { ...fresh, run: earlier } : fresh;
    if (!earlier || !isUnfinished(earlier)) await this.#patiently(() => dispatcher.dispatch(prepared));
    const { id } = prepared.run;
    const store = await app.queueing.store();
    while (true) {
      // After an interruption, taking a run saves it as interrupted, so that no worker starts it.
      const isLastTry = given.signal.aborted;
      const status = await this.#patiently(() => store.statusOf(id));
      if (status !== "queued" && (status !== "running" || isLastTry)) break;
      const take = async (): Promise<Run | undefined> =>
        (await store.statusOf(id)) === "queued" ? takeRun(app, id, { ...hooks, secrets: this.#secrets }) : undefined;
      const run = status === "queued" ? await this.#here.add(take).catch(unlessPassing) : undefined;
      if (run) return { run };
      if (isLastTry) break;
      await this.#pause();
    }
    return { run: await this.#patiently(() => store.get(id)) };
  }

  /** A question that is listed twice has two runs. */
  async #earlierRun({ question, request, setup }: Run): Promise<Run | undefined> {
    const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify(value));
    const wanted = asStored([request, setup?.judge, setup?.models]);
    for (const summary of this.#unused) {
      if (summary.question !== question) continue;
      const run = await this.app.runs.get(summary.id);
      const isSame = isDeepStrictEqual(asStored([run.request, run.setup?.judge, run.setup?.models]), wanted);
      if (isSame && !run.demo && this.#unused.delete(summary)) return run;
    }
    return undefined;
  }

  /** Waits out a restart of the database. */
  async #patiently<Result>(work: () => Promise<Result>): Promise<Result> {
    while (true) {
      try {
        return await work();
      } catch (error) {
        if (!isDatabaseAway(error) || this.given.signal.aborted) throw error;
        this.given.onDatabaseAway();
        await this.#pause();
      }
    }
  }

  #pause(): Promise<void> {
    return sleep(POLL_MS, undefined, { signal: this.given.signal }).catch(() => {});
  }
}

function unlessPassing(error: unknown): undefined {
  if (!isPassing(error)) throw error;
}
