import PQueue from "p-queue";
import { DeepCriticalError, messageOf, RunCancelled } from "../domain/errors.js";
import { isUnfinished, type Run } from "../domain/run.js";
import { redact } from "../io/secrets.js";
import type { RunClaim, RunStore } from "../runs/run-store.js";
import { stoppedBy } from "../runs/stopping.js";
import type { PreparedRun } from "./prepare-run.js";
import { DEFAULT_QUEUE_LENGTH, DEFAULT_RUNS_AT_ONCE } from "./run-limits.js";

/** Stores a run as queued, and sees that it is conducted. */
export type Dispatcher = { dispatch(prepared: PreparedRun): Promise<void>; close(): Promise<void> };

export type QueueLimits = {
  /** Runs under way at one time. */
  running?: number;
  /** Runs that may wait behind them. */
  waiting?: number;
};

/** No more runs are taken for now. */
export class QueueFullError extends DeepCriticalError {}

type Job = { stop: AbortController; done: Promise<void> };

/** Conducts runs in this process, a bounded number at a time. `onNews` is told of each event and of each end. */
export class LocalDispatcher implements Dispatcher {
  readonly #turns: PQueue;
  readonly #capacity: number;
  readonly #jobs = new Map<Job, string>();
  #isClosed = false;

  constructor(
    private readonly store: () => Promise<RunStore>,
    { running = DEFAULT_RUNS_AT_ONCE, waiting = DEFAULT_QUEUE_LENGTH }: QueueLimits,
    private readonly onNews: (runId: string) => void,
  ) {
    this.#turns = new PQueue({ concurrency: running });
    this.#capacity = running + waiting;
  }

  async dispatch(prepared: PreparedRun): Promise<void> {
    const { run } = prepared;
    const store = await this.store();
    if (this.#isClosed) throw new QueueFullError("The server is stopping. Ask again when it is back.");
    if (this.#jobs.size >= this.#capacity) {
      throw new QueueFullError(`${this.#capacity} runs are under way or waiting. Ask again when one has finished.`);
    }
    const stop = new AbortController();
    const claiming = store.claim(run.id);
    const queued = claiming.then((claim) => claim.queue(run));
    const done = claiming
      .then((claim) => queued.then(() => this.#work(prepared, claim, stop.signal)).finally(claim.release))
      // The caller hears of a failure to store the run, below. After a later one the run reads as interrupted.
      .catch(() => {})
      .finally(() => {
        this.#jobs.delete(job);
        this.onNews(run.id);
      });
    const job = { stop, done };
    this.#jobs.set(job, run.id);
    await queued;
  }

  /** Resolves once the run has stopped, if it is here. */
  async cancel(id: string): Promise<void> {
    const jobs = [...this.#jobs].flatMap(([job, runId]) => (runId === id ? [job] : []));
    for (const { stop } of jobs) stop.abort(new RunCancelled("The run was cancelled."));
    await Promise.all(jobs.map(({ done }) => done));
  }

  /** Saves what is running or waiting as interrupted. */
  async close(): Promise<void> {
    this.#isClosed = true;
    const jobs = [...this.#jobs.keys()];
    // Last first, so that no waiting run takes the turn that another gives up.
    for (const { stop } of jobs.toReversed()) stop.abort();
    await Promise.all(jobs.map(({ done }) => done));
  }

  async #work({ run, conduct }: PreparedRun, claim: RunClaim, stop: AbortSignal): Promise<void> {
    const signal = AbortSignal.any([stop, claim.signal]);
    // p-queue would free a running job's turn on abort, before it has saved, so only waiting is aborted there.
    const waiting = new AbortController();
    const leave = (): void => waiting.abort();
    signal.addEventListener("abort", leave);
    try {
      signal.throwIfAborted();
      await this.#turns.add(
        () => {
          signal.removeEventListener("abort", leave);
          return conduct({ claim, signal, onEvent: () => this.onNews(run.id) });
        },
        { signal: waiting.signal },
      );
    } catch (error) {
      const latest = (await claim.read()) ?? run;
      const ending: Partial<Run> = signal.aborted
        ? stoppedBy(signal)
        : { status: "failed", stopReason: "error", warnings: [redact(messageOf(error))] };
      if (isUnfinished(latest)) await claim.save({ ...latest, ...ending });
    } finally {
      signal.removeEventListener("abort", leave);
    }
  }
}
