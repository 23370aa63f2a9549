import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { ConfigurationError, messageOf } from "../../domain/errors.js";
import type { ModelFiles } from "./model-files.js";
import type { Loaded } from "./worker.js";

// A thread needs compiled code, also when this file is run from its source.
const WORKER = new URL("../../../dist/models/embeddings/worker.js", import.meta.url);

/** A model in a thread of its own, which keeps the process alive only while it has work. */
export class ModelThread {
  readonly loaded: Promise<Loaded>;
  /** Requests that it has yet to answer. */
  waiting = 0;
  readonly #worker: Worker;
  #queue: Promise<unknown> = Promise.resolve();
  #fault: ConfigurationError | undefined;

  constructor(private readonly files: ModelFiles) {
    // Flags such as --input-type are an error in a thread, and it has no use for the user's keys.
    this.#worker = new Worker(WORKER, { workerData: files, execArgv: [], env: { ORT_DISABLE_TELEMETRY: "1" } });
    this.#worker.on("error", (cause) => this.#fail(cause));
    this.loaded = this.#ask();
    // Whoever uses the thread next hears of the fault.
    this.loaded.catch(() => undefined);
  }

  get failed(): boolean {
    return this.#fault !== undefined;
  }

  embed(texts: string[]): Promise<Float32Array[]> {
    return this.#ask(texts);
  }

  #ask<Reply>(texts?: string[]): Promise<Reply> {
    this.waiting += 1;
    const reply = this.#queue.then(async () => {
      if (this.#fault) throw this.#fault;
      this.#worker.ref();
      if (texts) this.#worker.postMessage(texts);
      try {
        return (await once(this.#worker, "message"))[0];
      } catch (cause) {
        throw this.#fail(cause);
      } finally {
        this.#worker.unref();
      }
    });
    this.#queue = reply.catch(() => undefined);
    return reply.finally(() => {
      this.waiting -= 1;
    });
  }

  #fail(cause: unknown): ConfigurationError {
    this.#fault ??= new ConfigurationError(
      `The model in ${this.files.folder} cannot be run (${messageOf(cause)}). ` +
        "Remove its files to have them fetched again, or set EMBEDDING_MODEL to another.",
      { cause },
    );
    return this.#fault;
  }
}
