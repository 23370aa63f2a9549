import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { DeepCritical } from "../app/deep-critical.js";
import { describeSetup } from "../app/describe-setup.js";
import { RunQueue } from "../app/run-queue.js";
import type { Settings } from "../app/settings.js";
import { ConfigurationError } from "../domain/errors.js";
import { interruptAbandoned } from "../runs/stopping.js";
import { createApi } from "./api.js";
import type { SentRequest, SentResponse, Started } from "./api-thread.js";
import { Uploads } from "./uploads.js";

const parent = parentPort as MessagePort;
const settings: Settings = workerData;
const app = new DeepCritical(settings);
const queue = new RunQueue(app, {
  running: settings.DEEPCRITICAL_RUNS_AT_ONCE,
  waiting: settings.DEEPCRITICAL_QUEUE_LENGTH,
});
const uploads = new Uploads(settings);
const api = createApi({ app, queue, uploads, settings });

async function answer({ url, port, ...init }: SentRequest): Promise<void> {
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

async function close(): Promise<void> {
  await Promise.all([queue.close(), uploads.close()]);
  await app.close();
  // Lets event streams send their last event. In a thread, exit ends that thread alone.
  setImmediate(() => process.exit());
}

async function start(): Promise<Started> {
  try {
    await interruptAbandoned(await app.queueing.store(), { starting: true });
    await describeSetup(app, settings);
    return {};
  } catch (error) {
    if (error instanceof ConfigurationError) return { fault: error.message };
    throw error;
  }
}

parent.postMessage(await start());
parent.on("message", (message: SentRequest | "close") => void (message === "close" ? close() : answer(message)));
