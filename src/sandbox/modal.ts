import type { ModalClient, Sandbox as RemoteSandbox } from "modal";
import { DeepCriticalError, messageOf } from "../domain/errors.js";
import type { Sandbox, SandboxJob, SandboxLimits, SandboxResult } from "../domain/sandbox.js";
import { redact } from "../io/secrets.js";
import { guestScript, readReply } from "./guest.js";
import { DEFAULT_LIMITS, overLimit } from "./limits.js";

const APP = "deepcritical";
const IMAGE = "node:22-slim";
// Room for the image's first build. It is also the container's lifetime, in case this process dies first.
const LIFETIME_MS = 180_000;
const CLEAN_UP_MS = 10_000;
const NODE_OVERHEAD_MIB = 192;
const TIMED_OUT = 124;
// Aborted by V8, or killed by the container.
const OUT_OF_MEMORY = [134, 137];

// The container is what isolates. The bare context only gives the code the same globals as in QuickJS.
const RUNNER = `
require("node:stream/consumers").text(process.stdin).then((script) => {
  try {
    const options = { timeout: Number(process.argv[1]), microtaskMode: "afterEvaluate" };
    process.stdout.write(require("node:vm").runInNewContext(script, Object.create(null), options));
  } catch (error) {
    process.exitCode = error.code === "ERR_SCRIPT_EXECUTION_TIMEOUT" ? ${TIMED_OUT} : 1;
  }
});`;

export type ModalTokens = { tokenId: string; tokenSecret: string };

/** The part of Modal's client that is used. */
export type ModalConnection = Pick<ModalClient, "close"> & {
  apps: Pick<ModalClient["apps"], "fromName">;
  images: Pick<ModalClient["images"], "fromRegistry">;
  sandboxes: Pick<ModalClient["sandboxes"], "create">;
};
export type ModalPackage = { ModalClient: new (tokens: ModalTokens) => ModalConnection };

/** Undefined if it is not installed. Later versions under the same name are an unrelated package. */
export async function loadModal(): Promise<ModalPackage | undefined> {
  const modal = await import("modal").catch(() => undefined);
  return typeof modal?.ModalClient === "function" ? modal : undefined;
}

/** Runs each job in a new container at Modal, with its network blocked. The code and the table are sent there. */
export class ModalSandbox implements Sandbox {
  readonly name = "modal";
  readonly #modal: ModalPackage;
  readonly #tokens: ModalTokens;
  readonly #limits: SandboxLimits;

  constructor(modal: ModalPackage, tokens: ModalTokens, limits: Partial<SandboxLimits> = {}) {
    this.#modal = modal;
    this.#tokens = tokens;
    this.#limits = { ...DEFAULT_LIMITS, ...limits };
  }

  async run(job: SandboxJob, { signal }: { signal?: AbortSignal } = {}): Promise<SandboxResult> {
    signal?.throwIfAborted();
    let client: ModalConnection | undefined;
    let starting: Promise<RemoteSandbox> | undefined;
    try {
      client = new this.#modal.ModalClient(this.#tokens);
      starting = start(client, this.#limits);
      const result = starting.then((remote) => {
        signal?.throwIfAborted();
        return execute(remote, job, this.#limits);
      });
      return await within(LIFETIME_MS, result, signal);
    } catch (error) {
      signal?.throwIfAborted();
      // No `cause`, which could hold a token.
      throw new DeepCriticalError(
        `Modal failed (${redact(messageOf(error), Object.values(this.#tokens))}). ` +
          "Check MODAL_TOKEN_ID and MODAL_TOKEN_SECRET, or set DEEPCRITICAL_SANDBOX=quickjs.",
      );
    } finally {
      // A container that starts after an abort is ended too. If ending it fails, its lifetime does so.
      const ended = starting?.then((remote) => remote.terminate()).finally(() => client?.close());
      if (ended) await within(CLEAN_UP_MS, ended).catch(() => undefined);
    }
  }
}

async function start(client: ModalConnection, { memoryMiB }: SandboxLimits): Promise<RemoteSandbox> {
  const app = await client.apps.fromName(APP, { createIfMissing: true });
  return client.sandboxes.create(app, client.images.fromRegistry(IMAGE), {
    blockNetwork: true,
    timeoutMs: LIFETIME_MS,
    memoryMiB: memoryMiB + NODE_OVERHEAD_MIB,
    memoryLimitMiB: memoryMiB + NODE_OVERHEAD_MIB,
  });
}

async function execute(remote: RemoteSandbox, job: SandboxJob, limits: SandboxLimits): Promise<SandboxResult> {
  const milliseconds = `${Math.ceil(limits.seconds * 1000)}`;
  const command = ["node", `--max-old-space-size=${limits.memoryMiB}`, "-e", RUNNER, milliseconds];
  const node = await remote.exec(command, { mode: "text", stderr: "ignore" });
  await node.stdin.writeText(guestScript(job, limits));
  await node.closeStdin();
  const [reply, status] = await Promise.all([node.stdout.readText(), node.wait()]);
  if (status === TIMED_OUT) return overLimit("time", limits);
  if (OUT_OF_MEMORY.includes(status)) return overLimit("memory", limits);
  return readReply(reply, limits);
}

/** Modal's calls take no signal, so they are raced. */
function within<Value>(milliseconds: number, work: Promise<Value>, signal?: AbortSignal): Promise<Value> {
  return new Promise((resolve, reject) => {
    const stop = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      reject(new Error(`no answer in ${milliseconds / 1000} seconds`));
    };
    const timer = setTimeout(stop, milliseconds);
    signal?.addEventListener("abort", stop);
    work.then(resolve, reject).finally(stop);
  });
}
