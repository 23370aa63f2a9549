import { once } from "node:events";
import { MessageChannel, Worker } from "node:worker_threads";

// A thread needs compiled code, also when this file is run from its source.
const WORKER = new URL("../../dist/library/terms-worker.js", import.meta.url);

/** Writes index terms on another core, while this one writes to the database. */
export class TermsThread {
  // Flags such as --input-type are an error in a thread.
  readonly #worker = new Worker(WORKER, { execArgv: [] });
  readonly #failed = new AbortController();

  constructor() {
    this.#worker.on("error", (cause) => this.#failed.abort(cause)).unref();
  }

  async termsOf(rows: string[][]): Promise<string[][]> {
    const { port1, port2: reply } = new MessageChannel();
    this.#worker.postMessage({ rows, reply }, [reply]);
    try {
      return (await once(port1, "message", { signal: this.#failed.signal }))[0];
    } finally {
      port1.close();
    }
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }
}
