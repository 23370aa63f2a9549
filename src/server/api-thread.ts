import { once } from "node:events";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import type { Settings } from "../app/settings.js";
import { ConfigurationError, DeepCriticalError, messageOf } from "../domain/errors.js";

// A thread needs compiled code, also when this file is run from its source.
const WORKER = new URL("../../dist/server/api-worker.js", import.meta.url);

type Headers = [string, string][];

/** The reply goes to `port`, and the closing of `port` says that the client has gone. */
export type SentRequest = { url: string; method: string; headers: Headers; body?: ArrayBuffer; port: MessagePort };
/** Its body follows in chunks, and then the port closes. */
export type SentResponse = { status: number; headers: Headers; hasBody: boolean };
export type Started = { fault?: string };

/**
 * The API, in a thread of its own. A run computes for a second at a stretch, and SQLite blocks, so neither may share
 * the listening thread. One thread holds all runs and searches, because the sources' rate limits are kept in it.
 */
export class ApiThread {
  readonly #worker: Worker;
  readonly #exited: Promise<unknown>;
  /** Rejects if the thread dies. */
  readonly failed: Promise<never>;

  private constructor(settings: Settings) {
    // Flags such as --input-type are an error in a thread.
    this.#worker = new Worker(WORKER, { workerData: settings, execArgv: [] });
    this.#exited = new Promise((resolve) => this.#worker.once("exit", resolve));
    this.failed = new Promise((_resolve, reject) =>
      this.#worker.on("error", (cause) => reject(new DeepCriticalError(`The server failed: ${messageOf(cause)}`))),
    );
    this.failed.catch(() => {});
  }

  /** Throws a `ConfigurationError` if the settings or the data folder cannot be used. */
  static async start(settings: Settings): Promise<ApiThread> {
    const thread = new ApiThread(settings);
    const [{ fault }] = (await once(thread.#worker, "message")) as [Started];
    if (fault === undefined) return thread;
    await thread.close();
    throw new ConfigurationError(fault);
  }

  async fetch(request: Request): Promise<Response> {
    const { url, method, signal } = request;
    const body = method === "GET" || method === "HEAD" ? undefined : await request.arrayBuffer();
    const { port1: replies, port2: port } = new MessageChannel();
    const sent: SentRequest = { url, method, headers: [...request.headers], body, port };
    this.#worker.postMessage(sent, body ? [port, body] : [port]);
    signal.addEventListener("abort", () => replies.close());
    return receiveResponse(replies);
  }

  /** Resolves when unfinished runs have been saved as interrupted. */
  async close(): Promise<void> {
    this.#worker.postMessage("close");
    await this.#exited;
  }
}

function receiveResponse(replies: MessagePort): Promise<Response> {
  return new Promise((resolve, reject) => {
    replies.once("close", () => reject(new DeepCriticalError("The request was not answered.")));
    replies.once("message", ({ hasBody, ...head }: SentResponse) => {
      const body = new ReadableStream<Uint8Array>({
        start(stream) {
          replies.on("message", (chunk) => stream.enqueue(chunk)).on("close", () => stream.close());
        },
        cancel: () => replies.removeAllListeners("message").removeAllListeners("close").close(),
      });
      resolve(new Response(hasBody ? body : null, head));
    });
  });
}
