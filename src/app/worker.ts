import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { ConfigurationError, DeepCriticalError, messageOf, RunHandedBack } from "../domain/errors.js";
import type { Run } from "../domain/run.js";
import { redact } from "../io/secrets.js";
import type { JobQueue, RunJob } from "../runs/job-queue.js";
import type { RunStore } from "../runs/run-store.js";
import { DeepCritical } from "./deep-critical.js";
import { DEFAULT_RUNS_AT_ONCE } from "./run-limits.js";
import { type Settings, secretsIn } from "./settings.js";
import { isDatabaseAway, isPassing, takeRun } from "./take-run.js";

const SWEEP_MS = 5000;
const MOST_DEATHS = 5;
/** After this many, a run goes on only while no other such run does, so one that kills workers takes none with it. */
const SUSPECT_DEATHS = 2;

export type WorkerOptions = {
  concurrency?: number;
  /** Stops the worker, which hands its runs back. */
  signal: AbortSignal;
  onReady(concurrency: number): void;
  onStart(run: Run): void;
  onEnd(run: Run): void;
  /** A fault that the worker lives through. Each is told once, until the database answers again. */
  onFault(message: string): void;
};

/** Conducts queued runs until `signal` aborts. Throws a `ConfigurationError` if the database cannot be used at first. */
export async function runWorker(settings: Settings, options: WorkerOptions): Promise<void> {
  const url = settings.DEEPCRITICAL_DATABASE_URL;
  if (!url) {
    throw new ConfigurationError(
      "A worker takes runs from PostgreSQL. Set DEEPCRITICAL_DATABASE_URL to the database that `serve` uses, such as " +
        "postgres://user:password@host/deepcritical. Without it, `serve` does the runs itself and needs no worker.",
    );
  }
  const app = new DeepCritical(settings);
  try {
    const store = await app.queueing.store();
    const jobs = await (await import("../runs/job-queue.js")).openJobQueue(url);
    const concurrency = options.concurrency ?? settings.DEEPCRITICAL_RUNS_AT_ONCE ?? DEFAULT_RUNS_AT_ONCE;
    await new RunWorker(app, store, jobs, secretsIn(settings), options).work(concurrency).finally(jobs.close);
  } finally {
    await app.close();
  }
}

class RunWorker {
  readonly #handBack = new AbortController();
  readonly #suspects = new PQueue({ concurrency: 1 });
  readonly #toldFaults = new Set<string>();

  constructor(
    private readonly app: DeepCritical,
    private readonly store: RunStore,
    private readonly jobs: JobQueue,
    private readonly secrets: readonly string[],
    private readonly options: WorkerOptions,
  ) {}

  async work(concurrency: number): Promise<void> {
    const { signal, onReady } = this.options;
    const taking = await this.jobs.work(
      (job) =>
        (job.deaths?.count ?? 0) < SUSPECT_DEATHS ? this.#take(job) : this.#suspects.add(() => this.#take(job)),
      { concurrency, onError: (error) => this.#tell(error) },
    );
    onReady(concurrency);
    while (!signal.aborted) {
      await this.#sweep().catch((error: unknown) => this.#tell(error));
      await sleep(SWEEP_MS, undefined, { signal }).catch(() => {});
    }
    const closed = taking.close();
    this.#handBack.abort(new RunHandedBack());
    await closed;
  }

  /** A process may die between storing a run and adding its job. */
  async #sweep(): Promise<void> {
    const enqueued = await this.store.listEnqueued();
    const withJob = new Set(await this.jobs.runIds());
    const lost = enqueued.filter((id) => !withJob.has(id));
    if (lost.length > 0) await this.jobs.add(lost);
    this.#toldFaults.clear();
  }

  async #take(job: RunJob): Promise<"done" | "later"> {
    const { signal } = this.#handBack;
    if (signal.aborted) return "later";
    let takeBackDeath: (() => Promise<void>) | undefined;
    const onClaimed = async (run: Run): Promise<void> => {
      takeBackDeath = await this.#noteDeathAhead(job);
      this.options.onStart(run);
    };
    try {
      const run = await takeRun(this.app, job.runId, { signal, secrets: this.secrets, onClaimed });
      if (run) this.options.onEnd(run);
      return "done";
    } catch (error) {
      if (isDatabaseAway(error) || !isPassing(error)) this.#tell(error);
      await takeBackDeath?.().catch(() => {});
      return "later";
    }
  }

  /** A dying worker can note nothing, so its death is noted first. A run that has saved a step since starts from none. */
  async #noteDeathAhead({ runId, deaths, noteDeaths }: RunJob): Promise<() => Promise<void>> {
    const steps = (await this.store.readJournal(runId)).length;
    const count = deaths?.steps === steps ? deaths.count : 0;
    if (count >= MOST_DEATHS) {
      throw new DeepCriticalError(
        `${MOST_DEATHS} workers in a row died at the same step of this run, perhaps for lack of memory. ` +
          `See their logs, then go on with: deepcritical runs resume ${runId}`,
      );
    }
    await noteDeaths({ count: count + 1, steps });
    return () => noteDeaths({ count, steps });
  }

  #tell(error: unknown): void {
    const message = isDatabaseAway(error)
      ? "PostgreSQL cannot be reached. The runs go on when it is back."
      : redact(messageOf(error), this.secrets);
    if (!this.#toldFaults.has(message)) this.options.onFault(message);
    this.#toldFaults.add(message);
  }
}
