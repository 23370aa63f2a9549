import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { DeepCriticalError, messageOf, RunCancelled } from "../domain/errors.js";
import { isLastEvent, type NumberedEvent, type ResearchEvent } from "../domain/events.js";
import { isUnfinished, type Run } from "../domain/run.js";
import { redact } from "../io/secrets.js";
import { newRun } from "../runs/new-run.js";
import type { RunStore } from "../runs/run-store.js";
import { interruptAbandoned, lastEventOf, stoppedBy } from "../runs/stopping.js";
import type { DeepCritical, PreparedRun, RunOptions } from "./deep-critical.js";
import { DEMO_NOTICE, prepareDemo } from "./demo.js";

const POLL_MS = 1000;

export type QueueLimits = {
  /** Runs under way at one time. Default: 4. */
  running?: number;
  /** Runs that may wait behind them. Default: 100. */
  waiting?: number;
};

/** No more runs are taken for now. */
export class QueueFullError extends DeepCriticalError {}

/** The run is under way in another process, which alone can stop it. */
export class RunElsewhereError extends DeepCriticalError {}

class Job extends EventEmitter<{ change: [] }> {
  readonly stop = new AbortController();
  readonly events: NumberedEvent[] = [];
  done: Promise<void> = Promise.resolve();
}

/** Runs research in the background, a bounded number at a time, and keeps each run's events. */
export class RunQueue {
  readonly #app: DeepCritical;
  readonly #turns: PQueue;
  readonly #capacity: number;
  readonly #jobs = new Map<string, Job>();
  readonly #closing = new AbortController();

  constructor(app: DeepCritical, { running = 4, waiting = 100 }: QueueLimits = {}) {
    this.#app = app;
    this.#turns = new PQueue({ concurrency: running });
    this.#capacity = running + waiting;
  }

  /** Resolves as soon as the run is stored. Throws a `ConfigurationError` for a bad request, or a `QueueFullError`. */
  async start(question: string, options: RunOptions = {}): Promise<Run> {
    const prepared = await this.#app.queueing.prepare(question, options);
    return this.#enqueue(newRun(prepared.request), prepared);
  }

  async startDemo(exclude?: readonly string[]): Promise<Run> {
    const prepared = prepareDemo(exclude);
    return this.#enqueue({ ...newRun(prepared.request), demo: true, warnings: [DEMO_NOTICE] }, prepared);
  }

  /** Resolves with the run once it has stopped. A run that had finished stays as it is. */
  async cancel(id: string): Promise<Run> {
    const job = this.#jobs.get(id) ?? this.#jobs.get((await this.#app.runs.get(id)).id);
    job?.stop.abort(new RunCancelled("The run was cancelled."));
    await (job?.done ?? interruptAbandoned(await this.#app.queueing.store()));
    const run = await this.#app.runs.get(id);
    if (isUnfinished(run)) throw new RunElsewhereError("Another program is working on this run. Stop it there.");
    return run;
  }

  /** The events after number `afterId`, as they happen, up to the run's last. Ends quietly when `signal` aborts. */
  async *events(id: string, afterId = 0, signal?: AbortSignal): AsyncGenerator<NumberedEvent> {
    const runId = this.#jobs.has(id) ? id : (await this.#app.runs.get(id)).id;
    const job = this.#jobs.get(runId);
    try {
      for await (const numbered of job ? follow(job, signal) : this.#storedEvents(runId, signal)) {
        if (numbered.id > afterId) yield numbered;
      }
    } catch (error) {
      if (!signal?.aborted && !this.#closing.signal.aborted) throw error;
    }
  }

  /** Saves what is running or waiting as interrupted. The app stays open. */
  async close(): Promise<void> {
    this.#closing.abort();
    const jobs = [...this.#jobs.values()];
    // Last first, so that no waiting run takes the turn that another gives up.
    for (const job of jobs.toReversed()) job.stop.abort();
    await Promise.all(jobs.map(({ done }) => done));
  }

  async #enqueue(run: Run, prepared: PreparedRun): Promise<Run> {
    const store = await this.#app.queueing.store();
    if (this.#closing.signal.aborted) throw new QueueFullError("The server is stopping. Ask again when it is back.");
    if (this.#jobs.size >= this.#capacity) {
      throw new QueueFullError(`${this.#capacity} runs are under way or waiting. Ask again when one has finished.`);
    }
    const job = new Job().setMaxListeners(0);
    this.#jobs.set(run.id, job);
    const saved = store.save(run);
    job.done = saved
      .then(() => this.#work(job, run, prepared, store))
      // The caller hears of a failure to store the run, below.
      .catch(() => {})
      .finally(() => this.#jobs.delete(run.id));
    await saved;
    return run;
  }

  async #work(job: Job, queued: Run, { conduct }: PreparedRun, store: RunStore): Promise<void> {
    const { signal } = job.stop;
    const writes: Promise<void>[] = [];
    const onEvent = (event: ResearchEvent): void => {
      const numbered = { id: job.events.length + 1, event };
      job.events.push(numbered);
      // A lost event costs only a line of the run's log: the run itself reports a store that fails.
      writes.push(store.appendEvent(numbered).catch(() => {}));
      job.emit("change");
    };
    // p-queue would free a running job's turn on abort, before it has saved, so only waiting is aborted there.
    const waiting = new AbortController();
    const leave = (): void => waiting.abort();
    signal.addEventListener("abort", leave);
    try {
      signal.throwIfAborted();
      await this.#turns.add(
        () => {
          signal.removeEventListener("abort", leave);
          return conduct({ queued, store, signal, onEvent });
        },
        { signal: waiting.signal },
      );
    } catch (error) {
      if (!job.events.some(({ event }) => isLastEvent(event))) {
        const ending: Partial<Run> = signal.aborted
          ? stoppedBy(signal)
          : { status: "failed", stopReason: "error", warnings: [redact(messageOf(error))] };
        const run = { ...(await store.get(queued.id).catch(() => queued)), ...ending };
        await store.save(run).finally(() => onEvent(lastEventOf(run)));
      }
    }
    await Promise.all(writes);
  }

  /** A run that no queue conducted, or whose process was killed, has no last event in store, so one is made. */
  async *#storedEvents(runId: string, signal?: AbortSignal): AsyncGenerator<NumberedEvent> {
    const store = await this.#app.queueing.store();
    const stop = AbortSignal.any(signal ? [signal, this.#closing.signal] : [this.#closing.signal]);
    for (let seen = 0; ; await sleep(POLL_MS, undefined, { signal: stop })) {
      await interruptAbandoned(store);
      const run = await store.get(runId);
      for (const numbered of await store.readEvents(runId)) {
        if (numbered.id <= seen) continue;
        seen = numbered.id;
        yield numbered;
        if (isLastEvent(numbered.event)) return;
      }
      if (!isUnfinished(run)) return yield { id: seen + 1, event: lastEventOf(run) };
    }
  }
}

async function* follow(job: Job, signal?: AbortSignal): AsyncGenerator<NumberedEvent> {
  for (let index = 0; ; index++) {
    while (index >= job.events.length) await once(job, "change", { signal });
    const numbered = job.events[index] as NumberedEvent;
    yield numbered;
    if (isLastEvent(numbered.event)) return;
  }
}
