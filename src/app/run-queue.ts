import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { RunElsewhereError } from "../domain/errors.js";
import { isLastEvent, type NumberedEvent } from "../domain/events.js";
import { isUnfinished, type Run } from "../domain/run.js";
import { DatabaseUnreachableError } from "../io/postgres-faults.js";
import type { RunStore } from "../runs/run-store.js";
import { lastEventOf } from "../runs/stopping.js";
import type { DeepCritical, RunOptions } from "./deep-critical.js";
import { type Dispatcher, LocalDispatcher, type QueueLimits } from "./local-dispatcher.js";
import type { PreparedRun } from "./prepare-run.js";

export { RunElsewhereError } from "../domain/errors.js";
export { type Dispatcher, QueueFullError, type QueueLimits } from "./local-dispatcher.js";

const POLL_MS = 300;
const LONGEST_CANCEL_MS = 15_000;

/** Runs research in the background, here or through `dispatcher`, and follows or cancels a run wherever it is. */
export class RunQueue {
  readonly #app: DeepCritical;
  readonly #local: LocalDispatcher;
  readonly #dispatcher: Dispatcher;
  /** Emits a run's id when this process has news of it, which spares its followers the wait for the next poll. */
  readonly #news = new EventEmitter().setMaxListeners(0);
  #isClosed = false;

  constructor(app: DeepCritical, limits: QueueLimits = {}, dispatcher?: Dispatcher) {
    this.#app = app;
    this.#local = new LocalDispatcher(app.queueing.store, limits, (runId) => this.#news.emit(runId));
    this.#dispatcher = dispatcher ?? this.#local;
  }

  /** Resolves as soon as the run is stored. Throws a `ConfigurationError` for a bad request, or a `QueueFullError`. */
  async start(question: string, options: RunOptions = {}): Promise<Run> {
    return this.#dispatch(await this.#app.queueing.prepare(question, options));
  }

  async startDemo(exclude?: readonly string[]): Promise<Run> {
    return this.#dispatch((await import("./demo.js")).prepareDemo(exclude));
  }

  /** Queues a run that was cut short. One that is complete, waiting or under way comes back as it is. */
  async resume(id: string): Promise<Run> {
    const run = await this.#app.runs.get(id);
    if (run.status === "complete" || isUnfinished(run)) return run;
    return this.#dispatch(await this.#app.queueing.prepareResume(run.id));
  }

  async update(id: string): Promise<Run> {
    return this.#dispatch(await this.#app.queueing.prepareUpdate(id));
  }

  /** Resolves with the run once it has stopped. A run that had finished stays as it is. */
  async cancel(given: string): Promise<Run> {
    const store = await this.#app.queueing.store();
    const { id } = await store.get(given);
    await this.#local.cancel(id);
    for (const deadline = Date.now() + LONGEST_CANCEL_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      const run = await store.get(id);
      if (!isUnfinished(run)) return run;
      await store.requestCancel(id);
      if (run.status === "queued" && (await cancelUnclaimed(store, id))) return store.get(id);
    }
    throw new RunElsewhereError("The process that is working on this run has not stopped yet. It will when it can.");
  }

  /** The events after number `afterId`, as they happen, up to the run's last. Ends quietly when `signal` aborts. */
  async *events(given: string, afterId = 0, signal?: AbortSignal): AsyncGenerator<NumberedEvent> {
    const store = await this.#app.queueing.store();
    const { id } = await store.get(given);
    let wake = (): void => {};
    const onNews = (): void => wake();
    this.#news.on(id, onNews);
    signal?.addEventListener("abort", onNews);
    try {
      for (let seen = 0; !signal?.aborted; ) {
        const isLastLook = this.#isClosed;
        const news = new Promise<void>((resolve) => {
          wake = resolve;
        });
        for (const numbered of await eventsAfter(store, id, seen)) {
          seen = numbered.id;
          if (seen > afterId) yield numbered;
          if (isLastEvent(numbered.event)) return;
        }
        if (isLastLook) return;
        await Promise.race([news, sleep(POLL_MS)]);
      }
    } catch (error) {
      if (!this.#isClosed) throw error;
    } finally {
      this.#news.off(id, onNews);
      signal?.removeEventListener("abort", onNews);
    }
  }

  /** Saves what is running or waiting in this process as interrupted. The app stays open. */
  async close(): Promise<void> {
    await Promise.all([...new Set([this.#local, this.#dispatcher])].map((dispatcher) => dispatcher.close()));
    this.#isClosed = true;
    for (const runId of this.#news.eventNames()) this.#news.emit(runId);
    // Gives the streams their turn to read the last events.
    if (this.#news.eventNames().length > 0) await sleep(POLL_MS);
  }

  async #dispatch(prepared: PreparedRun): Promise<Run> {
    // The demo's library is in this process alone.
    await (prepared.run.demo ? this.#local : this.#dispatcher).dispatch(prepared);
    return { ...prepared.run, status: "queued", stopReason: null };
  }
}

/** A run that has ended always gives a last event: one is made if its process died, or it never began. */
async function eventsAfter(store: RunStore, id: string, seen: number): Promise<NumberedEvent[]> {
  try {
    const status = await store.statusOf(id);
    const events = await store.readEvents(id, seen);
    if (status && isUnfinished({ status })) return events;
    const run = await store.get(id);
    return isUnfinished(run) ? events : [...events, { id: (events.at(-1)?.id ?? seen) + 1, event: lastEventOf(run) }];
  } catch (error) {
    if (error instanceof DatabaseUnreachableError) return [];
    throw error;
  }
}

/** Cancels a run that waits for a worker. False if one has taken it. */
async function cancelUnclaimed(store: RunStore, id: string): Promise<boolean> {
  const claim = await store.claim(id).catch((error: unknown) => {
    if (!(error instanceof RunElsewhereError)) throw error;
  });
  if (!claim) return false;
  try {
    const run = await claim.read();
    if (run && isUnfinished(run)) await claim.save({ ...run, status: "cancelled", stopReason: "interrupted" });
    return true;
  } finally {
    await claim.release();
  }
}
