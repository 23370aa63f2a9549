import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import type { OpenAPIHono } from "@hono/zod-openapi";
import { DeepCritical } from "../app/deep-critical.js";
import { describeSetup } from "../app/describe-setup.js";
import { DEFAULT_QUEUE_LENGTH } from "../app/run-limits.js";
import { RunQueue } from "../app/run-queue.js";
import type { Settings } from "../app/settings.js";
import { ConfigurationError } from "../domain/errors.js";
import { createApi } from "./api.js";
import type { SentRequest, SentResponse, Started } from "./api-thread.js";
import { Uploads } from "./uploads.js";

const parent = parentPort as MessagePort;
const settings: Settings = workerData;
const app = new DeepCritical(settings);
const uploads = new Uploads(settings);

async function answer(api: OpenAPIHono, { url, port, ...init }: SentRequest): Promise<void> {
  const gone = new AbortController();
  const { signal } = gone;
  port.on("close", () => gone.abort());
  try {
    const { status, headers, body } = await api.fetch(new Request(url, { ...init, signal }));
    port.postMessage({ status, headers: [...headers], hasBody: body !== null } satisfies SentResponse);
    await body?.pipeTo(new WritableStream({ write: (chunk) => port.postMessage(chunk) }), { signal });
  } catch {
    // The client has gone or the body broke off. Either way, closing the port is all that is left to say.
  } finally {
    port.close();
  }
}

async function close(queue?: RunQueue): Promise<void> {
  await Promise.all([queue?.close(), uploads.close()]);
  await app.close();
  // Lets event streams send their last event. In a thread, exit ends that thread alone.
  setImmediate(() => process.exit());
}

async function openQueue(): Promise<RunQueue> {
  await app.queueing.store();
  await describeSetup(app, settings);
  const { DEEPCRITICAL_DATABASE_URL: url, DEEPCRITICAL_RUNS_AT_ONCE: running } = settings;
  const waiting = settings.DEEPCRITICAL_QUEUE_LENGTH ?? DEFAULT_QUEUE_LENGTH;
  const dispatcher = url
    ? await (await import("../app/shared-dispatcher.js")).openSharedDispatcher(app, url, waiting)
    : undefined;
  return new RunQueue(app, { running, waiting }, dispatcher);
}

try {
  const queue = await openQueue();
  const api = createApi({ app, queue, uploads, settings });
  parent.on(
    "message",
    (message: SentRequest | "close") => void (message === "close" ? close(queue) : answer(api, message)),
  );
  parent.postMessage({} satisfies Started);
} catch (error) {
  if (!(error instanceof ConfigurationError)) throw error;
  parent.on("message", () => void close());
  parent.postMessage({ fault: error.message } satisfies Started);
}
