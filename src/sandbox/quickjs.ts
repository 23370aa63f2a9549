import { on } from "node:events";
import { Worker } from "node:worker_threads";
import { DeepCriticalError, messageOf } from "../domain/errors.js";
import type { Sandbox, SandboxJob, SandboxLimits, SandboxResult } from "../domain/sandbox.js";
import { guestScript, readReply } from "./guest.js";
import { DEFAULT_LIMITS, overLimit } from "./limits.js";

// A thread needs compiled code, also when this file is run from its source.
const WORKER = new URL("../../dist/sandbox/quickjs-worker.js", import.meta.url);

/** Runs each job in a new QuickJS, in a thread of its own. QuickJS is given no function of the host. */
export class QuickJsSandbox implements Sandbox {
  readonly name = "quickjs";
  readonly #limits: SandboxLimits;

  constructor(limits: Partial<SandboxLimits> = {}) {
    this.#limits = { ...DEFAULT_LIMITS, ...limits };
  }

  async run(job: SandboxJob, { signal }: { signal?: AbortSignal } = {}): Promise<SandboxResult> {
    signal?.throwIfAborted();
    const limits = this.#limits;
    const workerData = { script: guestScript(job, limits), memoryMiB: limits.memoryMiB };
    const worker = new Worker(WORKER, { workerData, execArgv: [], env: {} });
    const deadline = new AbortController();
    const messages = on(worker, "message", { signal: AbortSignal.any([deadline.signal, signal ?? []].flat()) });
    let timer: NodeJS.Timeout | undefined;
    try {
      await messages.next();
      // Loading is not the code's time. QuickJS cannot be interrupted inside a built-in, so the thread is ended.
      timer = setTimeout(() => deadline.abort(), limits.seconds * 1000);
      const [reply] = (await messages.next()).value;
      return readReply(reply, limits);
    } catch (cause) {
      signal?.throwIfAborted();
      if (deadline.signal.aborted) return overLimit("time", limits);
      throw new DeepCriticalError(`The QuickJS sandbox failed: ${messageOf(cause)}`, { cause });
    } finally {
      clearTimeout(timer);
      await worker.terminate();
      await messages.return?.();
    }
  }
}
